//! Example answers. A test checks them against their schemas.

use serde_json::{Value, json};

pub(in crate::server::api) fn created_game() -> Value {
    json!({
        "id": "01k9v3w7q8m2c5x0hb4ntyd6rjf1gaes", "game": "nim", "seed": 7, "version": 1,
        "options": {"heaps": [10], "min_take": 1, "max_take": 3, "misere": true},
        "players": [{"type": "human"}, {"type": "ai", "agent": "learned", "level": 10, "strength": 10.0}],
        "status": "active", "started": false, "turn": 0, "result": null, "moves": [], "board": {"heaps": [10]},
        "legal_moves": ["a1", "a2", "a3"], "last_reply": null, "reply": null,
        "setup": null, "clock": null, "draw_offer": null, "takeback_offer": null,
        "allow": {"hints": true, "undo": true}, "rated": false, "rating_changes": null, "lang": "en", "rematch": null,
        "created_at": "2026-12-25T10:00:00Z", "updated_at": "2026-12-25T10:00:00Z",
        "token": "the-owners-token", "seat_tokens": ["the-token-of-seat-0", null],
    })
}

pub(in crate::server::api) fn played_game() -> Value {
    let text = "Blocks x's two in a line, a1 and b1.";
    let cells = ["a1", "b1"];
    let why = json!({"key": "tictactoe.block", "args": {"opponent": "x", "theirs": cells}});
    let reply = json!({
        "move": "c1", "at": {"row": 2, "col": 2}, "agent": "neural", "reason": "block", "why": why, "text": text,
        "cells": cells, "evaluation": {"outcome": "draw", "plies": 6, "win_probability": 0.5},
        "candidates": [{"move": "c1", "score": 0.23}, {"move": "a2", "score": -0.85}],
        "line": ["c1", "a3", "a2", "c2", "b3", "c3"],
        "details": {"attacking": ["a3", "a2", "c2", "c1"], "fork_risk": ["b3", "c3", "c2"], "forks": [],
            "unacceptable": ["a3", "b3", "c3", "a2", "c2"]},
        "stats": {"time_ms": 0.01, "nodes": 6, "depth": 1},
    });
    json!({
        "id": "01k9v3w7q8m2c5x0hb4ntyd6rjf1gaes", "game": "tictactoe", "options": {}, "seed": 7, "version": 3,
        "players": [{"type": "human"}, {"type": "ai", "agent": "neural", "level": 10, "strength": 10.0}],
        "status": "active", "started": true, "turn": 0, "result": null, "moves": ["a1", "b2", "b1", "c1"],
        "board": {"rows": ["...", ".o.", "xxo"]}, "legal_moves": ["a3", "b3", "c3", "a2", "c2"],
        "last_reply": {"move": "c1", "reason": "block", "why": why, "text": text, "cells": cells}, "reply": reply,
        "setup": null, "clock": null, "draw_offer": null, "takeback_offer": null,
        "allow": {"hints": true, "undo": true}, "rated": false, "rating_changes": null, "lang": "en", "rematch": null,
        "created_at": "2026-12-25T10:00:00Z", "updated_at": "2026-12-25T10:00:09Z",
    })
}

pub(in crate::server::api) fn model() -> Value {
    json!({
        "id": "01k9v3x2d4t7bq0zme5hw8ycn1rj6fga", "game": "nim", "seed": 1, "episodes": 20,
        "options": {"heaps": [10], "min_take": 1, "max_take": 3, "misere": true},
        "settings": {"method": "replay", "learning_rate": 1.0, "discount": 0.95, "exploration": 0.8, "episodes": 20, "seed": 1},
        "imported": false, "status": "ready", "error": null, "progress": 1.0, "optimal_rate": 1.0,
        "curve": [{"step": 0, "optimal_rate": 0.43}, {"step": 20, "optimal_rate": 1.0}],
        "insight": {"losing_positions": [[1], [5], [9]], "text": "To win, leave 1, 5 or 9 stones.",
            "why": {"key": "insight.positions", "args": {"leave": [[1], [5], [9]], "more": 0, "heaps": 1}}},
        "created_at": "2026-12-25T10:00:00Z", "updated_at": "2026-12-25T10:00:01Z",
    })
}
