//! engine/tictactoe
