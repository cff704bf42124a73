//! Schemas for the fields that views hold as raw JSON or as plain strings.

use utoipa::openapi::schema::{AdditionalProperties, Object, ObjectBuilder, Type};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::engine::{self, review};
use crate::rules;

pub(crate) const REASONS: [engine::Reason; 9] = {
    use engine::Reason::*;
    [Win, Block, Fork, ForcedWin, BlockFork, Attack, Learned, Positional, Random]
};

/// A string that is one of `values`.
pub(crate) fn one_of<'a>(description: &str, values: impl IntoIterator<Item = &'a str>) -> Object {
    ObjectBuilder::new().schema_type(Type::String).description(Some(description)).enum_values(Some(values)).build()
}

macro_rules! schemas {
    ($($name:ident => $schema:expr;)*) => {$(
        pub(crate) enum $name {}

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                $schema.into()
            }
        }

        impl ToSchema for $name {}
    )*};
}

schemas! {
    Reason => one_of(
        "The first that is true of the move: `win` ends the game as a win; `block` stops a win next move, or an open \
         three; `fork` makes two threats; `forced_win` is proven to win; `block_fork` stops a fork; `attack` must be \
         answered; `learned`, `positional` and `random` say how it was chosen.",
        REASONS.map(engine::Reason::name),
    );
    Outcome => one_of(
        "The result for the mover under best play.",
        [engine::Outcome::Win, engine::Outcome::Draw, engine::Outcome::Loss].map(engine::Outcome::name),
    );
    Judgement => one_of(
        "A `mistake` has a `loss` of 0.15 or more. A `blunder` is a fault that also changes the likely result. `lost` \
         is any move in a position that is proven lost, except a missed block.",
        {
            use review::Judgement::*;
            [Best, Good, Mistake, Blunder, Lost].map(review::Judgement::name)
        },
    );
    FaultKind => one_of(
        "The first that is true of a mistake or a blunder: `missed_win` passes up a proven win; `missed_block` loses to \
         a threat that stood on the board; `allowed_win` is any other move into a proven loss; `gave_up_ground` lowers \
         the chance of winning.",
        {
            use review::FaultKind::*;
            [MissedWin, MissedBlock, AllowedWin, GaveUpGround].map(review::FaultKind::name)
        },
    );
    Phase => one_of(
        "`place` is one of the opening's stones, and `play` follows the opening.",
        {
            use rules::Phase::*;
            [Place, Choose, Declare, Offer, Pick, Play].map(rules::Phase::name)
        },
    );
    Facts => ObjectBuilder::new()
        .description(Some("The reason as data, from which `text` is rendered. The manual lists the keys."))
        .property("key", ObjectBuilder::new().schema_type(Type::String).examples(["gomoku.block_three"]))
        .property("args", ObjectBuilder::new().additional_properties(Some(AdditionalProperties::FreeForm(true))))
        .required("key")
        .required("args")
        .build();
    // Placeholders: the OpenAPI document replaces each with the schemas of the games.
    Name => Object::new();
    Agent => Object::new();
    Options => Object::new();
    Board => Object::new();
    Move => Object::new();
    At => Object::new();
    NewModel => Object::new();
}
