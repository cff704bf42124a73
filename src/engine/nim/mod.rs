//! engine/nim
