package dev.gamebase.ports.internal;

/** Everything that is kept in Redis for rooms and connections. */
public record Stores(
        Inboxes inboxes, Leases leases, DueRooms due, Sessions sessions, RateLimits limits, Outages outages) {}
