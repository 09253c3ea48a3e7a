package dev.gamebase.tests.aws;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.tests.support.Programs;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * template.yaml with its conditions and functions worked out. A reference that is given no value becomes its name in
 * angle brackets, and one to a resource that these parameters leave out is an error.
 */
final class Template {
    static final Path FILE = Programs.checkout().resolve("template.yaml");
    static final JsonNode SOURCE = read(FILE);

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}]+)}");

    private final JsonNode source;
    private final Map<String, String> values = new HashMap<>(Map.of(
            "AWS::StackName",
            "game",
            "PublicCache",
            "gamebase-public-e",
            "AWS::Partition",
            "aws",
            "AWS::Region",
            "us-east-1",
            "AWS::AccountId",
            "000000000000",
            "AWS::URLSuffix",
            "amazonaws.com",
            "AWS::StackId",
            "arn:aws:cloudformation:us-east-1:000000000000:stack/game/a-b-c-d-e"));

    /** Takes the values of parameters and of references, such as {@code HttpApi.ApiEndpoint}. */
    Template(Map<String, String> given) {
        this(SOURCE, given);
    }

    Template(JsonNode source, Map<String, String> given) {
        this.source = source;
        values.putAll(given);
    }

    /** Returns the properties of each resource of a type, by logical id. */
    Map<String, JsonNode> resources(String type) {
        Map<String, JsonNode> found = new TreeMap<>();
        for (Map.Entry<String, JsonNode> resource : source.path("Resources").properties()) {
            if (resource.getValue().path("Type").asText().equals(type) && exists(resource.getValue())) {
                found.put(resource.getKey(), properties(resource.getKey()));
            }
        }
        return found;
    }

    JsonNode properties(String logicalId) {
        return evaluate(source.path("Resources").required(logicalId).path("Properties"));
    }

    /** Returns the properties of the resource that a reference without a value points at. */
    JsonNode target(String reference) {
        return properties(reference.replaceFirst(".*<(\\w+)[.>].*", "$1"));
    }

    JsonNode globals() {
        return evaluate(source.at("/Globals/Function"));
    }

    Map<String, String> environment(String function) {
        Map<String, String> variables = new TreeMap<>();
        for (JsonNode section : List.of(globals(), properties(function))) {
            section.at("/Environment/Variables")
                    .properties()
                    .forEach(entry ->
                            variables.put(entry.getKey(), entry.getValue().asText()));
        }
        return variables;
    }

    /** Returns the statements of all the policies of a function's role. */
    List<JsonNode> statements(String function) {
        JsonNode role = target(properties(function).path("Role").asText());
        List<JsonNode> policies = new ArrayList<>();
        role.path("Policies").forEach(policies::add);
        role.path("ManagedPolicyArns").forEach(arn -> policies.add(target(arn.asText())));
        return policies.stream()
                .flatMap(policy -> policy.at("/PolicyDocument/Statement").valueStream())
                .toList();
    }

    boolean allows(String function, String action, String resource) {
        return statements(function).stream()
                .anyMatch(statement -> texts(statement.path("Action")).anyMatch(action::equals)
                        && texts(statement.path("Resource"))
                                .anyMatch(pattern ->
                                        resource.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q"))));
    }

    static Stream<String> texts(JsonNode oneOrMany) {
        return (oneOrMany.isArray() ? oneOrMany.valueStream() : Stream.of(oneOrMany)).map(JsonNode::asText);
    }

    boolean exists(JsonNode resourceOrOutput) {
        return !resourceOrOutput.has("Condition") || holds(resourceOrOutput.path("Condition"));
    }

    JsonNode evaluate(JsonNode node) {
        if (node.isArray()) {
            ArrayNode list = Json.MAPPER.createArrayNode();
            node.valueStream()
                    .map(this::evaluate)
                    .filter(item -> !item.isMissingNode())
                    .forEach(list::add);
            return list;
        }
        if (!node.isObject()) {
            return node;
        }
        ObjectNode object = Json.object();
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            if (field.getKey().startsWith("!")) {
                return call(field.getKey(), field.getValue());
            }
            object.set(field.getKey(), evaluate(field.getValue()));
        }
        return object;
    }

    private JsonNode call(String function, JsonNode raw) {
        if (function.equals("!If")) {
            return evaluate(raw.get(holds(raw.get(0)) ? 1 : 2));
        }
        JsonNode arguments = evaluate(raw);
        JsonNode first = arguments.path(0);
        JsonNode second = arguments.path(1);
        return switch (function) {
            case "!Ref", "!GetAtt" -> reference(arguments.asText());
            case "!Sub" -> substitute(arguments.isArray() ? first.asText() : arguments.asText(), second);
            case "!Join" -> new TextNode(texts(second).collect(Collectors.joining(first.asText())));
            case "!Split" -> Json.tree(second.asText().split(first.asText(), -1));
            case "!Select" -> second.get(first.asInt());
            case "!GetAZs" -> Json.tree(List.of("a", "b"));
            case "!Condition" -> BooleanNode.valueOf(holds(arguments));
            case "!Equals" -> BooleanNode.valueOf(first.equals(second));
            case "!Not" -> BooleanNode.valueOf(!first.asBoolean());
            case "!And" -> BooleanNode.valueOf(arguments.valueStream().allMatch(JsonNode::asBoolean));
            case "!Or" -> BooleanNode.valueOf(arguments.valueStream().anyMatch(JsonNode::asBoolean));
            default -> throw new AssertionError("This test does not know " + function);
        };
    }

    private boolean holds(JsonNode condition) {
        return evaluate(source.path("Conditions").required(condition.asText())).asBoolean();
    }

    private JsonNode substitute(String text, JsonNode locals) {
        return new TextNode(VARIABLE.matcher(text).replaceAll(variable -> {
            String name = variable.group(1);
            return Matcher.quoteReplacement((locals.has(name) ? locals.get(name) : reference(name)).asText());
        }));
    }

    private JsonNode reference(String name) {
        if (name.equals("AWS::NoValue")) {
            return MissingNode.getInstance();
        }
        JsonNode parameter = source.path("Parameters").get(name);
        if (parameter != null) {
            String value = values.getOrDefault(name, parameter.path("Default").asText());
            boolean list = parameter.path("Type").asText().equals("CommaDelimitedList");
            return list ? Json.tree(value.split(",", -1)) : new TextNode(value);
        }
        if (!name.startsWith("AWS::") && !exists(source.path("Resources").required(name.replaceFirst("\\..*", "")))) {
            throw new AssertionError(name + " is referred to, but not created with " + values);
        }
        return new TextNode(values.getOrDefault(name, "<" + name + ">"));
    }

    static JsonNode read(Path file) {
        try (Reader text = Files.newBufferedReader(file)) {
            return convert(new Yaml().compose(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@code !Ref X} becomes {@code {"!Ref": "X"}}, and every scalar a text. */
    private static JsonNode convert(Node node) {
        JsonNode json;
        if (node instanceof MappingNode mapping) {
            ObjectNode object = Json.object();
            mapping.getValue()
                    .forEach(pair ->
                            object.set(((ScalarNode) pair.getKeyNode()).getValue(), convert(pair.getValueNode())));
            json = object;
        } else if (node instanceof SequenceNode sequence) {
            json = Json.MAPPER
                    .createArrayNode()
                    .addAll(sequence.getValue().stream().map(Template::convert).toList());
        } else {
            json = new TextNode(((ScalarNode) node).getValue());
        }
        String tag = node.getTag().getValue();
        return tag.startsWith("!") ? Json.object().set(tag, json) : json;
    }
}
