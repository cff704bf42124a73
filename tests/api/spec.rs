use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::fields;
use crate::support::{APP_KEYS, Answer, Method, Server, model_path, person};

#[test]
fn openapi_yaml_is_up_to_date() {
    let served = Server::start().get("/openapi.yaml").text();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(path, &served).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap();
    assert!(
        stored.lines().eq(served.lines()),
        "openapi.yaml is stale; run `UPDATE_OPENAPI=1 cargo test --test api spec`"
    );
}

/// Holds `value` to `schema`, and adds the fields that the schema names to `named`. It is stricter than JSON Schema:
/// an object may have no field that is not described.
fn conform(spec: &Value, schema: &Value, value: &Value, named: &mut BTreeSet<String>) -> Result<(), String> {
    let list = |key: &str| schema[key].as_array().into_iter().flatten();
    let ensure = |holds: bool| if holds { Ok(()) } else { Err(format!("{value} does not fit {schema}")) };
    if let Some(target) = schema["$ref"].as_str() {
        return conform(spec, spec.pointer(&target[1..]).expect(target), value, named);
    }
    if schema["oneOf"].is_array() {
        let tried: Vec<_> = list("oneOf").map(|member| fits(spec, member, value)).collect();
        named.extend(value.as_object().into_iter().flat_map(|object| object.keys().cloned()));
        return if tried.iter().flatten().count() == 1 { Ok(()) } else { Err(format!("{tried:?}")) };
    }
    list("allOf").try_for_each(|part| conform(spec, part, value, named))?;
    let is = |kind: &Value| match kind.as_str().unwrap() {
        "integer" => value.is_i64(),
        "number" => value.is_number(),
        "string" => value.is_string(),
        "boolean" => value.is_boolean(),
        "array" => value.is_array(),
        "object" => value.is_object(),
        _ => value.is_null(),
    };
    ensure(schema["type"].is_null() || list("type").any(is) || schema["type"].is_string() && is(&schema["type"]))?;
    ensure(schema["enum"].is_null() || list("enum").any(|allowed| allowed == value))?;
    ensure(list("required").all(|name| value.get(name.as_str().unwrap()).is_some()))?;
    value.as_array().into_iter().flatten().try_for_each(|item| fits(spec, &schema["items"], item))?;
    for (name, field) in value.as_object().into_iter().flatten() {
        if let Some(described) =
            schema["properties"].get(name).or(Some(&schema["additionalProperties"]).filter(|any| any.is_object()))
        {
            fits(spec, described, field)?;
            named.insert(name.clone());
        } else if schema["additionalProperties"] == true {
            named.insert(name.clone());
        }
    }
    Ok(())
}

fn fits(spec: &Value, schema: &Value, value: &Value) -> Result<(), String> {
    let mut named = BTreeSet::new();
    conform(spec, schema, value, &mut named)?;
    let unnamed = value.as_object().into_iter().flatten().find(|(name, _)| !named.contains(*name));
    unnamed.map_or(Ok(()), |(name, _)| Err(format!("{name} is not described by {schema}")))
}

fn examples(content: &Value) -> Vec<&Value> {
    let named = content["examples"].as_object().into_iter().flatten().map(|(_, example)| &example["value"]);
    named.chain(content.get("example")).collect()
}

#[test]
fn every_example_works_and_every_answer_is_as_described() {
    let server = Server::with(&[APP_KEYS, ("PUBLIC", "play")]);
    let spec = server.get("/openapi.json").ok(200);
    let model = server.await_model(&server.chat().post("/v1/models", &json!({"game": "nim"})).ok(202), "ready");
    let cursor = server.chat().cursor();
    server.chat().beat("u", "v");
    let mut requests = Vec::new();
    for (path, item) in spec["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap().iter().filter(|&(method, _)| method != "delete") {
            let content = &operation["requestBody"]["content"];
            let json = examples(&content["application/json"]);
            json.iter().for_each(|example| fits(&spec, &content["application/json"]["schema"], example).unwrap());
            let mut bodies: Vec<Vec<u8>> = json.iter().map(|example| example.to_string().into()).collect();
            bodies.extend(content["application/octet-stream"]["example"].as_str().map(Vec::from));
            bodies.extend((path == "/v1/models/import").then(|| server.get(&(model_path(&model) + "/file")).body));
            bodies.extend((method == "get" && !path.ends_with("events")).then(Vec::new));
            assert!(!bodies.is_empty() || method == "get", "{path} has no example");
            requests.extend(bodies.into_iter().map(|body| (path, method, operation, body)));
        }
    }
    for (path, method, operation, body) in requests {
        let needs_ai = ["ai-move", "resign", "draw", "takeback"].iter().any(|action| path.ends_with(action));
        let second = if needs_ai { "ai" } else { "human" };
        let players = json!([person("u"), {"type": second}]);
        let asked =
            json!({"game": "tictactoe", "players": players, "moves": ["c3"], "reply": false, "metadata": {"a": 1}});
        let game = server.chat().create(&asked);
        if path.ends_with("rematch") {
            server.act(&game, "resign", json!({"seat": 0})).ok(200);
        }
        let url = path.replace("/v1/models/{id}", &model_path(&model)).replace("{id}", game["id"].as_str().unwrap());
        let url = match path.as_str() {
            "/v1/seeks/{id}" => {
                server.chat().post("/v1/seeks", &json!({"game": "nim", "ref": "u"})).header("location").into()
            }
            "/v1/changes" => format!("{url}?after={cursor}"),
            "/v1/players" => url + "?game=tictactoe&provisional=true",
            "/v1/puzzles" => url + "?game=nim",
            _ => url,
        };
        let url = url.replace("{ref}", "u").replace("{seat}", "1");
        let request = server.chat().request(Method::from_bytes(method.to_uppercase().as_bytes()).unwrap(), &url);
        let answer = Answer::of(request.bearer_auth(game["token"].as_str().unwrap()).body(body));
        assert!(answer.status < 300, "{method} {path}: {}", answer.text());
        let media_type = answer.header("content-type").split(';').next().unwrap();
        let content = &operation["responses"][answer.status.to_string()]["content"][media_type];
        assert!(content.is_object(), "{method} {path} does not describe {} {media_type}", answer.status);
        if media_type == "application/json" {
            fits(&spec, &content["schema"], &answer.ok(answer.status)).unwrap();
            examples(content).into_iter().for_each(|example| fits(&spec, &content["schema"], example).unwrap());
        }
    }
    let stale = server.act(&server.create(json!({"game": "nim"})), "undo", json!({"version": 9}));
    fits(&spec, &spec["components"]["schemas"]["Problem"], &stale.refused(409, "stale_version")).unwrap();
}

#[test]
fn the_viewer_needs_nothing_from_elsewhere() {
    let server = Server::start();
    let page = server.get("/docs").text();
    let links: Vec<_> = ["src=\"", "href=\""].iter().flat_map(|link| page.split(link).skip(1)).collect();
    assert!(links.len() >= 4);
    for link in links {
        assert_eq!(server.get(&format!("/{}", link.split('"').next().unwrap())).status, 200);
    }
    assert_eq!(server.get("/docs/").text(), page);
}

#[test]
fn the_catalogs_defaults_and_bounds_are_the_real_ones() {
    let server = Server::start();
    let catalog = server.get("/v1/catalog").ok(200);
    assert_eq!(fields(&catalog["limits"], "max_time_ms max_json_bytes rate_limit"), json!([10_000, 65_536, 0]));
    for listed in catalog["games"].as_array().unwrap() {
        let game = server.create(json!({"game": listed["name"]}));
        assert_eq!(game["players"][1]["agent"], listed["default_agent"]);
        for option in listed["options"].as_array().unwrap() {
            let name = option["name"].as_str().unwrap();
            let explicit = server.create(json!({"game": listed["name"], "options": {name: option["default"]}}));
            assert_eq!(explicit["options"], game["options"], "{name}");
            let beyond =
                [option["minimum"].as_i64().map(|least| least - 1), option["maximum"].as_i64().map(|most| most + 1)];
            for number in beyond.into_iter().flatten() {
                let value = if option["type"] == "integer_list" { json!([number]) } else { json!(number) };
                let request = json!({"game": listed["name"], "options": {name: value}});
                server.post("/v1/games", request).refused_with(
                    422,
                    "invalid_request",
                    &format!("from {}", option["minimum"]),
                );
            }
        }
    }
}
