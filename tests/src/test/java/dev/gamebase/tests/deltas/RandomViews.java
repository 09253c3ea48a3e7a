package dev.gamebase.tests.deltas;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A view of any shape, edited at random. */
final class RandomViews {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final List<String> NAMES = List.of(
            "id",
            "x",
            "y",
            "",
            "0",
            "7",
            "10",
            "007",
            "-1",
            "4294967294",
            "4294967295",
            "__proto__",
            "constructor",
            "a\"b",
            "it's",
            "é😀",
            "}",
            "length");
    private static final List<String> TEXTS = List.of("", "orc", "\"'", "a,b", "\\", "\\\"", "]}", "é😀\n\u0000", "12");
    private static final List<Double> DOUBLES =
            List.of(0.0, -0.0, 1.0, 1e-7, 1e21, 0.1 + 0.2, 99999999999999.9, 0.00123456789012, Double.MIN_VALUE);
    private static final List<Long> LONGS =
            List.of(0L, 1L << 31, -(1L << 31), 999_999_999_999_999L, -999_999_999_999_999L, 1L << 53, Long.MAX_VALUE);

    private final Random random;
    private JsonNode view;

    RandomViews(long seed) {
        random = new Random(seed);
        view = value(4);
    }

    String next() {
        view = edit(view, 4);
        return Json.write(view);
    }

    private JsonNode value(int depth) {
        return switch (random.nextInt(depth > 2 ? 4 : 0, depth == 0 ? 4 : 7)) {
            case 4 -> {
                ObjectNode object = NODES.objectNode();
                for (int i = random.nextInt(7); i > 0; i--) {
                    object.set(name(), value(depth - 1));
                }
                yield object;
            }
            case 5 -> {
                ArrayNode array = NODES.arrayNode();
                for (int i = random.nextInt(7); i > 0; i--) {
                    array.add(value(depth - 1));
                }
                yield array;
            }
            case 6 -> {
                ArrayNode units = NODES.arrayNode();
                String key = random.nextBoolean() ? "id" : name();
                for (int i = random.nextInt(15); i > 0; i--) {
                    units.addObject()
                            .put(key, i)
                            .put("x", random.nextInt(900) / 8.0)
                            .set("more", value(depth / 3));
                }
                yield units;
            }
            default -> scalar();
        };
    }

    private JsonNode scalar() {
        return switch (random.nextInt(10)) {
            case 0 -> NODES.nullNode();
            case 1 -> NODES.booleanNode(random.nextBoolean());
            case 2 -> NODES.textNode(pick(TEXTS));
            case 3 -> NODES.numberNode(pick(DOUBLES));
            case 4 -> NODES.numberNode(pick(LONGS));
            case 5 -> NODES.numberNode(random.nextFloat() * 100);
            case 6 -> NODES.numberNode(BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(16)));
            case 7 -> NODES.numberNode(random.nextInt(-9999, 9999) / 100.0);
            default -> NODES.numberNode(random.nextInt(-50, 50));
        };
    }

    private JsonNode edit(JsonNode node, int depth) {
        if (random.nextInt(30) == 0) {
            return value(depth);
        }
        if (node.isInt()) {
            return NODES.numberNode(node.intValue() + random.nextInt(-20, 20));
        }
        if (!node.isContainerNode()) {
            return scalar();
        }
        List<Map.Entry<String, JsonNode>> children = new ArrayList<>(node.properties());
        if (node.isArray()) {
            node.forEach(element -> children.add(Map.entry("", element)));
        }
        int below = Math.max(0, depth - 1);
        children.replaceAll(
                child -> random.nextBoolean() ? child : Map.entry(child.getKey(), edit(child.getValue(), below)));
        switch (random.nextInt(9)) {
            case 0, 1 -> children.add(random.nextInt(children.size() + 1), Map.entry(name(), value(below)));
            case 2 -> children.removeIf(child -> random.nextInt(4) == 0);
            case 3 -> Collections.shuffle(children, random);
            default -> {}
        }
        ArrayNode array = NODES.arrayNode();
        ObjectNode object = NODES.objectNode();
        children.forEach(child -> {
            array.add(child.getValue());
            object.set(child.getKey(), child.getValue());
        });
        return node.isArray() ? array : object;
    }

    private String name() {
        return random.nextBoolean() ? pick(NAMES) : Integer.toString(random.nextInt(60), 12);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
