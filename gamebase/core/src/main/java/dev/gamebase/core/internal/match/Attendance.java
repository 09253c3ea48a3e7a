package dev.gamebase.core.internal.match;

import dev.gamebase.core.GameStage;
import dev.gamebase.core.Member;
import java.util.List;

/** Tracks which players have left or are away, and so for whom the game's bot plays. */
final class Attendance {
    private final GameInvoker<?, ?> invoker;
    private final MatchState matchState;

    Attendance(GameInvoker<?, ?> invoker) {
        this.invoker = invoker;
        matchState = invoker.matchState;
    }

    void entered(Member member) {
        matchState.awaySince.remove(member.id());
        if (!member.observer() && matchState.stage != GameStage.END) {
            matchState.left.remove(member.id());
            matchState.departed.remove(member.id());
            matchState.terms = matchState.terms.withTeams(Teams.withLatePlayer(
                    invoker.loaded.spec().teams(),
                    matchState.terms.teams(),
                    member.id(),
                    matchState.members::containsKey));
        }
    }

    void disconnected(Member member) {
        if (matchState.terms.botAfterMillis() != null && !member.observer()) {
            matchState.awaySince.put(member.id(), matchState.now);
        }
    }

    /** Notes that the lobby removed a member, and returns whether the bot has taken over its seat. */
    boolean left(Member member) {
        matchState.awaySince.remove(member.id());
        if (member.observer() || member.bot() || matchState.left.size() >= MatchStart.MAX_MEMBERS) {
            return false;
        }
        matchState.left.add(member.id());
        if (!matchState.terms.botForLeavers()) {
            return false;
        }
        matchState.departed.put(member.id(), member);
        matchState.members.put(member.id(), new Member(member.id(), member.name(), false, true));
        matchState.connected.add(member.id());
        matchState.viewsStale = true;
        invoker.membersChanged();
        return true;
    }

    /** Returns the players who have left and whose seats the bot plays. */
    List<String> replaced() {
        return invoker.players().stream()
                .map(Member::id)
                .filter(matchState.departed::containsKey)
                .toList();
    }

    boolean needsBots() {
        return !matchState.awaySince.isEmpty() || invoker.players().stream().anyMatch(Member::bot);
    }

    static boolean botPlays(MatchState matchState, Member player) {
        Long since = matchState.awaySince.get(player.id());
        Long patience = matchState.terms.botAfterMillis();
        return player.bot() || (since != null && patience != null && matchState.now - since >= patience);
    }
}
