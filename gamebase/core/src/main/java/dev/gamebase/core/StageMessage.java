package dev.gamebase.core;

/** The default {@code stage} payload. StageRules has the same record, which this package cannot use without a cycle. */
record StageMessage(GameStage stage, int age) {}
