//! The formats of gomoku and renju programs, one in each module.

pub(super) mod binary_pos;
pub(super) mod link;
mod list;
pub(super) mod playok;
pub(super) mod pos;
pub(super) mod psq;
pub(super) mod rec;
pub(super) mod renjunet;
pub(super) mod renlib;
pub(super) mod sgf;
mod words;
pub(super) mod yixin;
