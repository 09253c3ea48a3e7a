package dev.gamebase.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.Bot;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameResult;
import dev.gamebase.core.GameSpec;
import dev.gamebase.core.LeaderboardGame;
import dev.gamebase.core.Member;
import dev.gamebase.core.PlayerResult;
import dev.gamebase.core.ProfileGame;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** A game in which the first to claim points wins them as coins, and each member sees what the match knows of it. */
record Purse(Ranking ranking)
        implements ProfileGame<Purse.State, Purse.Claim, Purse.Wallet>, LeaderboardGame<Purse.State, Purse.Claim> {
    record Wallet(long coins, List<String> items) {}

    record Perks(int level, String clan) {}

    record Claim(int points) {}

    static final class State {
        TreeMap<String, String> known = new TreeMap<>();
        TreeMap<String, Integer> scores = new TreeMap<>();
    }

    Purse() {
        this(Ranking.TOTAL_SCORE);
    }

    @Override
    public GameSpec<State, Claim> spec() {
        return GameSpec.of("purse", State.class, Claim.class)
                .withLatePlayers(true)
                .withMemberData(new Perks(1, "none"));
    }

    @Override
    public Wallet initialProfile() {
        return new Wallet(5, List.of());
    }

    @Override
    public int profileVersion() {
        return 2;
    }

    @Override
    public JsonNode migrateProfile(int fromVersion, JsonNode profile) {
        return ((ObjectNode) profile).set("coins", ((ObjectNode) profile).remove("gold"));
    }

    @Override
    public Wallet reward(Wallet wallet, PlayerResult result) {
        return new Wallet(wallet.coins() + (result.won() ? result.score() : 1), wallet.items());
    }

    @Override
    public State newState(GameContext context) {
        State state = new State();
        context.members().forEach(member -> onMemberEntered(state, member, context));
        return state;
    }

    @Override
    public void onMemberEntered(State state, Member member, GameContext context) {
        Perks perks = context.memberData(member.id(), Perks.class);
        state.known.put(
                member.id(),
                context.profile(member.id(), Wallet.class).coins() + " " + perks.level() + " " + perks.clan());
    }

    @Override
    public void processMessage(State state, Member from, Claim claim, GameContext context) {
        state.scores.put(from.id(), claim.points());
    }

    @Override
    public boolean isGameOver(State state, GameContext context) {
        if (state.scores.containsValue(-1)) {
            throw new IllegalStateException("broken");
        }
        return !state.scores.isEmpty();
    }

    @Override
    public Object view(State state, Member viewer) {
        return state.known.get(viewer.id());
    }

    @Override
    public GameResult result(State state) {
        return GameResult.of(state.scores);
    }

    @Override
    public Optional<Bot<Claim>> bot() {
        return Optional.of(Bot.blind(Duration.ofMinutes(1), random -> new Claim(1)));
    }
}
