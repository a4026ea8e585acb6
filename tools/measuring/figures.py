"""The load tests' names for their figures, and the words for them in a table."""

SERVER, REDIS = "server_cpu_us_per_turn", "redis_cpu_us_per_turn"
MEMORY, BYTES = "rss_kb_per_match", "bytes_down_per_client_turn"
IN_SIGHT, SHOTS, DETOURS = "avg_visible_enemies", "shots_per_turn", "detour_share"

ROWS = {
    SERVER: "Server µs a turn",
    REDIS: "Redis µs a turn",
    MEMORY: "KB a match",
    BYTES: "Bytes a client turn",
    "p50_ms": "p50 ms",
    "p99_ms": "p99 ms",
    "turns_per_s": "Turns a second",
    IN_SIGHT: "Enemies in sight",
    SHOTS: "Shots a turn",
    DETOURS: "Share of moves with a detour",
}
