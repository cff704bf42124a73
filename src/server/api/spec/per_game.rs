//! Gives each game its own schemas. Views are written once, with placeholders such as `Board`. Here `Game` becomes a
//! union of `TicTacToeGame`, `GomokuGame` and `NimGame`, each with its own options, board and moves.

use std::collections::{BTreeMap, BTreeSet};

use utoipa::openapi::schema::{ArrayItems, Discriminator, Object, OneOf, Type};
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::games::Variant;
use crate::games::json::Json;
use crate::json::schema::one_of;
use crate::rules::{Kind, with_kind};

type Schemas = BTreeMap<String, RefOr<Schema>>;

/// Schemas with a `game` field, which tells the members of their union apart.
const OF_GAMES: [&str; 11] = [
    "NewGame",
    "NewSeek",
    "ReviewRequest",
    "Game",
    "PlayedGame",
    "CreatedGame",
    "ImportedGame",
    "ReseatedGame",
    "AnalysisRequest",
    "Analysis",
    "Puzzle",
];
const OF_MODELS: [&str; 3] = ["NewModel", "Model", "CreatedModel"];
/// The schemas in which any option may be left out. The others use `OptionsInForce`, which requires them all.
const REQUESTS: [&str; 5] = ["NewGame", "NewSeek", "AnalysisRequest", "ReviewRequest", "NewModel"];
/// Schemas that appear only inside the ones above.
const PARTS: [&str; 8] = ["Name", "Agent", "Options", "Board", "Move", "NewPlayer", "Position", "Setup"];

const MOVE: &str = "A name such as `h8` (`a1` is the bottom left; in Nim `a3` takes three from the first heap), or \
    an object. Tic-tac-toe also reads 1 to 9 from the top left, and Nim with one heap a count. \
    Gomoku with an opening or passes also has the words in `legal_moves`, such as `black` and `pass`.";

pub(super) fn specialise(schemas: &mut Schemas) {
    let names = OF_GAMES.into_iter().chain(OF_MODELS).chain(PARTS);
    let templates: Schemas = names.filter_map(|name| schemas.remove_entry(name)).collect();
    let mut places = Vec::new();
    for &game in Kind::ALL {
        let prefix = prefix(game);
        let (options, board) =
            with_kind!(game, G => (<G as Json>::OptionsJson::schema(), <G as Json>::Board::schema()));
        let (place, at) = with_kind!(game, G => (<G as Json>::At::name().into_owned(), <G as Json>::At::schema()));
        let options = without_defaults(options);
        let mut own = templates.clone();
        own.extend([
            ("Name".into(), one_of("Which game.", [game.name()]).into()),
            ("Agent".into(), one_of("The catalog describes each.", game.agents().map(|agent| agent.name)).into()),
            ("OptionsInForce".into(), in_force(options.clone())),
            ("Options".into(), options),
            ("Board".into(), board),
            ("Move".into(), any_move(std::slice::from_ref(&place))),
        ]);
        match game.trainer() {
            Some(trainer) => drop(own.insert("NewModel".into(), trainer.request_schema())),
            None => own.retain(|name, _| !OF_MODELS.contains(&name.as_str())),
        }
        for (name, mut schema) in own {
            let own_name = |target: &str| match target {
                "Options" if !REQUESTS.contains(&name.as_str()) => Some(format!("{prefix}OptionsInForce")),
                _ => templates.contains_key(target).then(|| format!("{prefix}{target}")),
            };
            point_at_own(&mut schema, &own_name);
            schemas.insert(format!("{prefix}{name}"), schema);
        }
        if schemas.insert(place.clone(), at).is_none() {
            places.push(place);
        }
    }
    schemas.extend(OF_GAMES.map(|name| (name.into(), by_game(name, Kind::ALL.iter().copied()))));
    let trainable = || Kind::ALL.iter().copied().filter(|game| game.trainer().is_some());
    schemas.extend(OF_MODELS.map(|name| (name.into(), by_game(name, trainable()))));
    // A move, a new player and a listing's filter are for a game of any kind.
    let agents: BTreeSet<_> = Kind::ALL.iter().flat_map(|game| game.agents()).map(|agent| agent.name).collect();
    schemas.insert("Agent".into(), one_of("The catalog describes each game's.", agents).into());
    schemas.insert("Name".into(), one_of("Which game.", Kind::names()).into());
    schemas.insert("NewPlayer".into(), templates["NewPlayer"].clone());
    schemas.insert("Move".into(), any_move(&places));
    schemas.insert("At".into(), union("The move as an object.", places.iter().map(reference), None));
}

/// The prefix of the game's schema names, such as `TicTacToe`.
fn prefix(game: Kind) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    with_kind!(game, G => G::TITLE).split([' ', '-']).map(capitalised).collect()
}

fn reference(name: impl Into<String>) -> RefOr<Schema> {
    Ref::from_schema_name(name).into()
}

fn union(description: &str, items: impl Iterator<Item = RefOr<Schema>>, by: Option<Discriminator>) -> RefOr<Schema> {
    let description = Some(description.into());
    RefOr::T(Schema::OneOf(OneOf { items: items.collect(), description, discriminator: by, ..OneOf::default() }))
}

fn any_move(places: &[String]) -> RefOr<Schema> {
    let plain = [Type::String, Type::Integer].map(|kind| Object::with_type(kind).into());
    union(MOVE, plain.into_iter().chain(places.iter().map(reference)), None)
}

fn by_game(name: &str, games: impl Iterator<Item = Kind>) -> RefOr<Schema> {
    let members: Vec<_> = games.map(|game| (game.name(), Ref::from_schema_name(prefix(game) + name))).collect();
    let mapping = members.iter().map(|(game, member)| (*game, member.ref_location.clone()));
    let by = Discriminator::with_mapping("game", mapping);
    union("One for each game, told apart by `game`.", members.into_iter().map(|(_, member)| member.into()), Some(by))
}

/// Some generators make a field with a `default` required, so the description gives it instead.
fn without_defaults(mut options: RefOr<Schema>) -> RefOr<Schema> {
    if let RefOr::T(Schema::Object(object)) = &mut options {
        for option in object.properties.values_mut() {
            let (default, description) = match option {
                RefOr::T(Schema::Object(option)) => (option.default.take(), &mut option.description),
                RefOr::T(Schema::Array(option)) => (option.default.take(), &mut option.description),
                _ => continue,
            };
            description.get_or_insert_default().extend(default.map(|default| format!(" Default: `{default}`.")));
        }
    }
    options
}

/// Marks every option as required, because an answer gives them all.
fn in_force(mut options: RefOr<Schema>) -> RefOr<Schema> {
    if let RefOr::T(Schema::Object(object)) = &mut options {
        object.required = object.properties.keys().cloned().collect();
    }
    options
}

fn point_at_own(schema: &mut RefOr<Schema>, own_name: &dyn Fn(&str) -> Option<String>) {
    let inner: Vec<&mut RefOr<Schema>> = match schema {
        RefOr::Ref(target) => {
            if let Some((folder, name)) = target.ref_location.rsplit_once('/')
                && let Some(name) = own_name(name)
            {
                target.ref_location = format!("{folder}/{name}");
            }
            return;
        }
        RefOr::T(Schema::Object(object)) => object.properties.values_mut().collect(),
        RefOr::T(Schema::OneOf(union)) => union.items.iter_mut().collect(),
        RefOr::T(Schema::AllOf(parts)) => parts.items.iter_mut().collect(),
        RefOr::T(Schema::Array(list)) => match &mut list.items {
            ArrayItems::RefOrSchema(item) => vec![item],
            ArrayItems::False => return,
        },
        RefOr::T(_) => return,
    };
    inner.into_iter().for_each(|schema| point_at_own(schema, own_name));
}
