//! Calling a server as an app does.

use reqwest::blocking::RequestBuilder;
use serde_json::{Value, json};

use super::{Answer, Method, Server, game_path};

/// The apps `chat` and `quiz`.
pub const APP_KEYS: (&str, &str) = ("APP_KEY", "chat=chat-secret,quiz=quiz-secret");

#[derive(Clone, Copy)]
pub struct App<'a> {
    pub server: &'a Server,
    pub secret: &'a str,
}

impl Server {
    pub fn chat(&self) -> App<'_> {
        App { server: self, secret: "chat-secret" }
    }

    pub fn quiz(&self) -> App<'_> {
        App { server: self, secret: "quiz-secret" }
    }
}

/// Someone who calls with a person's token.
pub struct Person<'a> {
    pub server: &'a Server,
    pub token: String,
}

impl Person<'_> {
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.server.request(method, path).bearer_auth(&self.token)
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Answer {
        Answer::of(self.request(Method::GET, path))
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: &Value) -> Answer {
        Answer::of(self.request(Method::POST, path).json(body))
    }

    #[track_caller]
    pub fn act(&self, game: &Value, action: &str, body: Value) -> Answer {
        self.post(&format!("{}/{action}", game_path(game)), &body)
    }
}

impl<'a> App<'a> {
    /// The person's name is their ref in capitals.
    #[track_caller]
    pub fn sign_in(self, player: &str) -> Person<'a> {
        let issued =
            self.post(&format!("/v1/players/{player}/tokens"), &json!({"name": player.to_uppercase()})).ok(201);
        Person { server: self.server, token: issued["token"].as_str().unwrap().into() }
    }

    #[track_caller]
    pub fn delete(self, path: &str) -> Answer {
        Answer::of(self.request(Method::DELETE, path))
    }

    /// Has the person in seat 0 win a new rated game of tic-tac-toe, and returns its last state.
    #[track_caller]
    pub fn beat(self, winner: &str, loser: &str) -> Value {
        self.act(&self.start_rated(winner, loser), "resign", json!({"seat": 1})).ok(200)
    }

    /// A rated game of tic-tac-toe in which both have moved.
    #[track_caller]
    pub fn start_rated(self, first: &str, second: &str) -> Value {
        let game =
            self.create(&json!({"game": "tictactoe", "rated": true, "players": [person(first), person(second)]}));
        self.act(&game, "moves", json!({"move": "a1"})).ok(200);
        self.act(&game, "moves", json!({"move": "b1"})).ok(200)
    }

    /// A player's totals in tic-tac-toe.
    #[track_caller]
    pub fn totals(self, player: &str) -> Value {
        self.get(&format!("/v1/players/{player}")).ok(200)["games"]["tictactoe"].clone()
    }

    /// The feed's cursor for now.
    #[track_caller]
    pub fn cursor(self) -> String {
        self.get("/v1/changes").ok(200)["next"].as_str().unwrap().into()
    }

    pub fn request(self, method: Method, path: &str) -> RequestBuilder {
        self.server.request(method, path).header("x-api-key", self.secret)
    }

    #[track_caller]
    pub fn get(self, path: &str) -> Answer {
        Answer::of(self.request(Method::GET, path))
    }

    #[track_caller]
    pub fn post(self, path: &str, body: &Value) -> Answer {
        Answer::of(self.request(Method::POST, path).json(body))
    }

    /// Posts with an `Idempotency-Key`.
    #[track_caller]
    pub fn post_once(self, path: &str, key: &str, body: &Value) -> Answer {
        Answer::of(self.request(Method::POST, path).header("idempotency-key", key).json(body))
    }

    #[track_caller]
    pub fn create(self, body: &Value) -> Value {
        self.post("/v1/games", body).ok(201)
    }

    #[track_caller]
    pub fn act(self, game: &Value, action: &str, body: Value) -> Answer {
        self.post(&format!("{}/{action}", game_path(game)), &body)
    }

    /// The ids on one page of its games.
    #[track_caller]
    pub fn list(self, query: &str) -> Vec<Value> {
        let page = self.get(&format!("/v1/games?{query}")).ok(200);
        page["games"].as_array().unwrap().iter().map(|game| game["id"].clone()).collect()
    }
}

pub fn person(player: &str) -> Value {
    json!({"type": "human", "name": "Player", "ref": player})
}

/// A request for a game between two of an app's players.
pub fn between(game: &str, first: &str, second: &str) -> Value {
    json!({"game": game, "players": [person(first), person(second)], "metadata": {"room": "private-room"}})
}
