//! What can be said of a step of an opening protocol. `chance` and `black_chance` are estimates, in percent.

use crate::language::facts;
use crate::rules::Colour;

facts! {
    pub(crate) enum OpeningFact {
        /// The protocol puts the first stone on the centre.
        Centre { cell: String } = "opening.centre",
        /// An early stone, which later ones can still even out.
        Begins { colour: Colour, cell: String } = "opening.begins",
        /// A stone that aims at an even position, as the opponent then chooses a colour.
        Evens { colour: Colour, cell: String, black_chance: u32 } = "opening.evens",
        /// The last choice of colour.
        Takes { colour: Colour, chance: u32 } = "opening.takes",
        /// A choice of colour that another follows.
        TakesForNow { colour: Colour, chance: u32 } = "opening.takes_for_now",
        /// `place2`, as neither colour is clearly better.
        PlacesTwo { black_chance: u32 } = "opening.places_two",
        /// `offer`, as even the tenth best fifth stone favours black.
        OffersTen { black_chance: u32 } = "opening.offers_ten",
        /// The number of `offers` whose weakest is nearest to even.
        Declares { offers: u32, black_chance: u32 } = "opening.declares",
        /// The best fifth stone not yet offered.
        Offers { cell: String, black_chance: u32 } = "opening.offers",
        /// The offer that is worst for black.
        Picks { cell: String, black_chance: u32 } = "opening.picks",
        /// The heaviest cell not yet offered.
        OffersHeaviest { cell: String } = "opening.offers_heaviest",
        /// The lightest of the offers.
        PicksLightest { cell: String } = "opening.picks_lightest",
        /// A colour drawn by chance.
        TakesByChance { colour: Colour } = "opening.takes_by_chance",
        /// Any other `step` drawn by chance.
        Chance { step: String } = "opening.chance",
        /// Review: the engine's own step.
        Best { chance: u32 } = "opening.best",
        /// Review: another step that gives up little.
        Sound { chance: u32 } = "opening.sound",
        /// Review: a step that gives up little, where little was left.
        Behind { chance: u32 } = "opening.behind",
        /// Review: `better` would have kept `better_chance`.
        GivesUp { chance: u32, better: String, better_chance: u32 } = "opening.gives_up",
        /// Review: `better` was stronger, where percentages would not show it.
        Weaker { better: String } = "opening.weaker",
        /// Review: an offer that leaves black a `chance` if it is picked, where `better` was stronger.
        WeakOffer { chance: u32, better: String } = "opening.weak_offer",
    }
}

/// Never 0 or 100, which only a proof may claim.
pub(crate) fn percent(chance: f64) -> u32 {
    (100.0 * chance).round().clamp(1.0, 99.0) as u32
}
