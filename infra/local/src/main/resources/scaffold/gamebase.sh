#!/bin/sh
# Runs the Gamebase command line, of the version that pom.xml names, on this project's games.
set -eu

root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
goals=dependency:copy@cli

case ${1:-} in
  dev | serve | replay | types | load | gateway)
    goals="compile $goals"
    case " $* " in
      *" --games"[\ =]*) ;;
      *) set -- "$@" --games "$root/target/classes" ;;
    esac
    ;;
esac

case ${1:-} in
  dev | serve)
    case " $* " in
      *" --static"[\ =]*) ;;
      *) [ ! -d "$root/web" ] || set -- "$@" --static "$root/web" ;;
    esac
    ;;
esac

case ${1:-}/$(uname) in
  # The simple compiler only, as on Lambda, and no full collection for the sake of loading classes.
  dev/* | load/*) tuned="-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=0.1 -XX:+UseSerialGC -XX:MetaspaceSize=128m" ;;
  serve/Linux) tuned=-XX:+UseTransparentHugePages ;;
  *) tuned= ;;
esac

# shellcheck disable=SC2086 # The goals and the options hold several words.
(cd "$root" && mvn -B -q $goals >&2 </dev/null) &&
  exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" $tuned ${JAVA_OPTS:-} -jar "$root/target/gamebase-cli.jar" "$@"
