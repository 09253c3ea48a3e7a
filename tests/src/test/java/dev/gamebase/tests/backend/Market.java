package dev.gamebase.tests.backend;

import dev.gamebase.core.BackendGame;
import dev.gamebase.core.BackendSpec;
import dev.gamebase.core.CallResult;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.MatchOptions;
import dev.gamebase.core.Member;
import dev.gamebase.core.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Buys items from its backend, takes its gifts, and notes whatever happens. */
public final class Market implements BackendGame<Market.State, Market.Move> {
    public static final class State {
        public final List<String> notes = new ArrayList<>();
        boolean over;
    }

    public sealed interface Move {}

    public record Order(String item, int seconds) implements Move {}

    public record Finish() implements Move {}

    public record Buy(String memberId, String item) {}

    public record Receipt(int coinsLeft) {}

    public record Gift(int coins) {}

    @Override
    public GameSpec<State, Move> spec() {
        return GameSpec.of("market", State.class, Move.class)
                .withOptions(MatchOptions.defaults()
                        .withMinPlayers(1)
                        .withRunningTime(Duration.ofHours(1))
                        .withStageInterval(Duration.ZERO)
                        .withEndDropDelay(Duration.ZERO));
    }

    @Override
    public BackendSpec<State> backend() {
        return BackendSpec.of(State.class)
                .withCall(Buy.class, Receipt.class, Market::onBought)
                .withMessages(Gift.class, Market::onGift);
    }

    @Override
    public State newState(GameContext context) {
        return new State();
    }

    @Override
    public void processMessage(State state, Member from, Move move, GameContext context) {
        if (move instanceof Order order) {
            context.call(new Buy(from.id(), order.item()), Duration.ofSeconds(order.seconds()));
            if (order.item().equals("regret")) {
                throw new Refusal("REGRET", "Refused after the call");
            }
        } else {
            state.over = true;
        }
    }

    @Override
    public void onMemberLeft(State state, Member member, GameContext context) {
        note(state, member.id() + " left", context);
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        return state.over;
    }

    private static void onBought(State state, Buy buy, CallResult<Receipt> result, GameContext context) {
        String outcome = "timed out";
        if (result instanceof CallResult.Answered<Receipt> answered) {
            outcome = "left " + answered.answer().coinsLeft();
        } else if (result instanceof CallResult.Refused<Receipt> refused) {
            outcome = refused.code() + " " + refused.message();
        }
        note(state, buy.item() + ": " + outcome, context);
    }

    /** A gift of 0 is refused, one of 13 fails halfway, and one of 100 ends the match. */
    private static void onGift(State state, Gift gift, GameContext context) {
        if (gift.coins() == 0) {
            throw new Refusal("STINGY", "A gift has coins");
        }
        note(state, "gift " + gift.coins(), context);
        state.over = gift.coins() == 100;
        if (gift.coins() == 13) {
            throw new IllegalStateException("unlucky");
        }
    }

    private static void note(State state, String note, GameContext context) {
        state.notes.add(note);
        context.broadcast("note", Map.of("text", note));
    }
}
