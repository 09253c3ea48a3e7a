package dev.gamebase.tests.lobby;

import dev.gamebase.tests.support.OnServe;

@OnServe
class FindingOnServeTest extends FindingTest {}
