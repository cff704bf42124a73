//! Gomoku with an opening protocol and passes. Here seats need not alternate, and either seat may end up with black.

pub(crate) mod opening;
#[cfg(test)]
mod oracle;
mod step;
#[cfg(test)]
mod tests;

pub use self::opening::Opening;
use self::opening::{AFTER_OFFER, AFTER_PLACE_TWO, MOST_DECLARED, TARAGUCHI_OFFERS, Task};
pub use self::step::{Phase, Step};
use super::{Colour, Gomoku, GomokuOptions, Rule};
use crate::rules::{Cell, Game, MoveError, Objection, Seat, SetupError, Status, Symmetry};

/// The board, rule, opening protocol and passes of a [`Tournament`] game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TournamentOptions {
    /// Cells along a side, 5 to 22.
    pub size: usize,
    /// Which lines win.
    pub rule: Rule,
    /// How the game begins.
    pub opening: Opening,
    /// Whether a seat may pass, once three stones stand and the opening is over. Two passes in a row draw.
    pub passes: bool,
}

impl TournamentOptions {
    /// Options that [`Game::new`] will check. The two renju protocols come with passes.
    pub const fn new(board: GomokuOptions, opening: Opening) -> Self {
        Self { size: board.size, rule: board.rule, opening, passes: opening.has_passes() }
    }

    /// The size and the rule.
    pub const fn board(&self) -> GomokuOptions {
        GomokuOptions::new(self.size, self.rule)
    }
}

impl Default for TournamentOptions {
    fn default() -> Self {
        GomokuOptions::default().into()
    }
}

/// Options with no opening protocol and no passes.
impl From<GomokuOptions> for TournamentOptions {
    fn from(board: GomokuOptions) -> Self {
        Self::new(board, Opening::None)
    }
}

/// Gomoku as clubs play it: a position, and the opening protocol that leads to it.
///
/// ```
/// use counterplay::{Colour, Game, GomokuOptions, Opening, Phase, Seat, Tournament, TournamentOptions};
///
/// let mut game = Tournament::new(TournamentOptions::new(GomokuOptions::default(), Opening::Swap2))?;
/// for step in ["h8", "h9", "c3", "black"] {
///     game.play(game.parse_move(step)?)?;
/// }
/// assert_eq!(game.phase(), Phase::Play);
/// assert_eq!(game.colour_of(Seat::Second), Colour::Black);
/// assert_eq!(game.turn(), Seat::First);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tournament {
    options: TournamentOptions,
    position: Gomoku,
    /// The steps of the opening that are still to come.
    tasks: &'static [Task],
    /// Who holds black.
    black: Seat,
    /// Who took the last step.
    last_seat: Seat,
    offers: Vec<Cell>,
    offers_due: u8,
}

/// A game from this position, with no opening protocol and no passes.
impl From<Gomoku> for Tournament {
    fn from(position: Gomoku) -> Self {
        Self::starting(position.options.into(), position)
    }
}

impl Tournament {
    /// A game from a composed position, in which seat 0 holds black. Only an empty board can have a protocol.
    pub fn from_position(options: TournamentOptions, position: Gomoku) -> Result<Self, SetupError> {
        if position.options != options.board() {
            return Err(SetupError("the position has another size or rule than the options; make them agree".into()));
        }
        options.opening.check(options.board())?;
        if options.opening != Opening::None && (position.stone_count() > 0 || position.mover() != Colour::Black) {
            return Err(SetupError(format!(
                "opening {} starts from an empty board with black to move; give its steps as moves, or no opening",
                options.opening
            )));
        }
        Ok(Self::starting(options, position))
    }

    fn starting(options: TournamentOptions, mut position: Gomoku) -> Self {
        if options.passes {
            position.allow_passes();
        }
        Self {
            options,
            position,
            tasks: options.opening.tasks(),
            black: Seat::First,
            last_seat: Seat::Second,
            offers: Vec::new(),
            offers_due: 0,
        }
    }

    /// What kind of step is expected.
    pub fn phase(&self) -> Phase {
        match self.task() {
            Some(Task::Stone(_) | Task::StoneBy(..)) => Phase::Place,
            Some(Task::Choose | Task::ChooseOrPlaceTwo | Task::ChooseOrOffer) => Phase::Choose,
            Some(Task::Declare) => Phase::Declare,
            Some(Task::Offer) => Phase::Offer,
            Some(Task::Pick) => Phase::Pick,
            None => Phase::Play,
        }
    }

    /// The colour that `seat` holds for now.
    pub fn colour_of(&self, seat: Seat) -> Colour {
        if seat == self.black { Colour::Black } else { Colour::White }
    }

    /// The seat that holds `colour` for now.
    pub fn seat_of(&self, colour: Colour) -> Seat {
        if colour == Colour::Black { self.black } else { self.black.other() }
    }

    /// The fifth stones on offer, until one is picked.
    pub fn offers(&self) -> &[Cell] {
        &self.offers
    }

    /// Rows of `x` (black), `o` and `.`, top first.
    pub fn rows(&self) -> Vec<String> {
        self.position.rows()
    }

    /// Black's forbidden points in reading order: empty unless black is to move in renju.
    pub fn forbidden(&self) -> Vec<Cell> {
        self.position.forbidden()
    }

    /// Whether two passes in a row drew the game.
    pub fn ended_by_passes(&self) -> bool {
        self.position.passes_in_a_row() == 2
    }

    /// The stones and the colour to move. The position's own `turn` and `status` assume that seat 0 is black.
    pub(crate) fn position(&self) -> &Gomoku {
        &self.position
    }

    /// The steps of the opening that are still to come, starting with the one that is due.
    pub(crate) fn tasks(&self) -> &'static [Task] {
        self.tasks
    }

    /// How many fifth stones must be offered in all, once that is known.
    pub(crate) fn offers_due(&self) -> usize {
        self.offers_due.into()
    }

    /// Whether `cell` is already on offer, or is a rotation or reflection of an offer.
    pub(crate) fn repeats_offer(&self, cell: Cell) -> bool {
        !self.offers.is_empty() && self.twin_offer(cell, &self.position.symmetries()).is_some()
    }

    /// The stone that `step` puts on the board, if it is played now.
    pub(crate) fn stone_placed_by(&self, step: Step) -> Option<(Cell, Colour)> {
        let cell = step.cell().filter(|_| self.phase() != Phase::Offer)?;
        Some((cell, self.position.mover()))
    }

    /// What the seat to move must do, as a phrase that can follow "must".
    pub(crate) fn expected(&self) -> String {
        let size = self.options.size;
        let colour = self.position.mover().name();
        let number = self.position.stone_count() + 1;
        match self.task() {
            Some(Task::Stone(zone) | Task::StoneBy(_, zone)) => {
                format!("place stone {number}, which is {colour}, {}", zone.describe(size))
            }
            Some(Task::Choose) => "choose black or white".into(),
            Some(Task::ChooseOrPlaceTwo) => "choose black or white, or say place2".into(),
            Some(Task::ChooseOrOffer) => "choose black or white, or say offer".into(),
            Some(Task::Declare) => {
                format!("say how many fifth stones black offers, declare1 to declare{MOST_DECLARED}")
            }
            Some(Task::Offer) => format!("name a cell as offer {} of {}", self.offers.len() + 1, self.offers_due),
            Some(Task::Pick) => {
                let names: Vec<String> = self.offers.iter().map(|cell| cell.name(size)).collect();
                format!("pick one of the offers {}", names.join(", "))
            }
            None if self.position.may_pass() => format!("place a {colour} stone, or pass"),
            None => format!("place a {colour} stone"),
        }
    }

    fn task(&self) -> Option<Task> {
        self.tasks.first().copied()
    }

    /// Whether `step` is of the kind that is due, and in its zone. Its cell may still be taken, forbidden or symmetric
    /// to an offer.
    fn fits(&self, step: Step) -> bool {
        match (self.task(), step) {
            (Some(Task::Stone(zone) | Task::StoneBy(_, zone)), Step::Cell(cell)) => zone.holds(cell, self.options.size),
            (Some(Task::Choose | Task::ChooseOrPlaceTwo | Task::ChooseOrOffer), Step::Choose(_))
            | (Some(Task::ChooseOrPlaceTwo), Step::PlaceTwo)
            | (Some(Task::ChooseOrOffer), Step::Offer)
            | (Some(Task::Offer) | None, Step::Cell(_)) => true,
            (Some(Task::Declare), Step::Declare(offers)) => (1..=MOST_DECLARED).contains(&offers),
            (Some(Task::Pick), Step::Cell(cell)) => self.offers.contains(&cell),
            (None, Step::Pass) => self.position.may_pass(),
            _ => false,
        }
    }

    /// The offer that `cell` would repeat, under the position's `symmetries`.
    fn twin_offer(&self, cell: Cell, symmetries: &[Symmetry]) -> Option<Cell> {
        let mut images = symmetries.iter().map(|symmetry| symmetry.image(cell, self.options.size));
        images.find(|image| self.offers.contains(image))
    }

    fn offer(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.position.check_empty(cell)?;
        if let Some(twin) = self.twin_offer(cell, &self.position.symmetries()) {
            let name = |cell: Cell| cell.name(self.options.size);
            let objection = if twin == cell { Objection::OnOffer } else { Objection::TwinOf(name(twin)) };
            return Err(self.refusal(name(cell), objection));
        }
        self.offers.push(cell);
        Ok(())
    }

    fn refusal(&self, step: String, objection: Objection) -> MoveError {
        MoveError::WrongStep { step, objection, seat: self.turn(), expected: self.expected() }
    }

    fn misfit(&self, step: Step) -> MoveError {
        let objection = match step {
            Step::Pass if !self.options.passes => Objection::NoPasses,
            Step::Pass if self.phase() == Phase::Play => Objection::EarlyPass,
            _ => Objection::NotDue,
        };
        self.refusal(self.move_name(step), objection)
    }
}

impl Game for Tournament {
    type Options = TournamentOptions;
    type Move = Step;

    const NAME: &'static str = Gomoku::NAME;

    fn new(options: TournamentOptions) -> Result<Self, SetupError> {
        Self::from_position(options, Gomoku::new(options.board())?)
    }

    fn options(&self) -> &TournamentOptions {
        &self.options
    }

    fn turn(&self) -> Seat {
        match self.task() {
            Some(Task::StoneBy(seat, _)) => seat,
            Some(Task::Choose | Task::ChooseOrPlaceTwo | Task::ChooseOrOffer) => self.last_seat.other(),
            Some(Task::Declare | Task::Pick) => self.seat_of(Colour::White),
            Some(Task::Stone(_) | Task::Offer) | None => self.seat_of(self.position.mover()),
        }
    }

    fn status(&self) -> Status {
        match self.position.status() {
            Status::Won(winner) => Status::Won(self.seat_of(winner.into())),
            status => status,
        }
    }

    fn legal_moves(&self) -> Vec<Step> {
        if self.phase() == Phase::Play {
            return self.position.legal_moves().into_iter().map(Step::from_move).collect();
        }
        // An opening has too few stones for any point to be forbidden.
        let symmetries = if self.phase() == Phase::Offer { self.position.symmetries() } else { Vec::new() };
        let cells = self.position.empty_cells().filter(|&cell| self.twin_offer(cell, &symmetries).is_none());
        cells.map(Step::Cell).chain(Step::words()).filter(|&step| self.fits(step)).collect()
    }

    fn play(&mut self, step: Step) -> Result<(), MoveError> {
        if self.status() != Status::Active {
            return Err(MoveError::GameOver);
        }
        if !self.fits(step) {
            return Err(self.misfit(step));
        }
        let seat = self.turn();
        let mut tasks_left = self.tasks.get(1..).unwrap_or_default();
        match step {
            Step::Cell(cell) if self.phase() == Phase::Offer => {
                self.offer(cell)?;
                if self.offers.len() < self.offers_due() {
                    tasks_left = self.tasks;
                }
            }
            Step::Cell(cell) => {
                self.position.place(cell)?;
                self.offers.clear();
            }
            Step::Pass => self.position.play(Cell::PASS)?,
            Step::Choose(Colour::Black) => self.black = seat,
            Step::Choose(Colour::White) => self.black = seat.other(),
            Step::PlaceTwo => tasks_left = AFTER_PLACE_TWO,
            Step::Offer => {
                self.offers_due = TARAGUCHI_OFFERS;
                tasks_left = AFTER_OFFER;
            }
            Step::Declare(offers) => self.offers_due = offers,
        }
        self.tasks = tasks_left;
        self.last_seat = seat;
        Ok(())
    }

    fn parse_move(&self, text: &str) -> Result<Step, MoveError> {
        let not_a_cell = match self.position.parse_move(text) {
            Ok(cell) => return Ok(Step::Cell(cell)),
            Err(refusal) => refusal,
        };
        match Step::words().find(|&word| self.move_name(word).eq_ignore_ascii_case(text.trim())) {
            Some(word) => Ok(word),
            None if self.phase() == Phase::Play => Err(not_a_cell),
            None => Err(self.refusal(text.into(), Objection::Unreadable)),
        }
    }

    fn move_name(&self, step: Step) -> String {
        step.name(self.options.size)
    }

    fn winning_line(&self) -> Vec<Step> {
        self.position.winning_line().into_iter().map(Step::Cell).collect()
    }
}
