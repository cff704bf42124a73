//! Running the real server as an operator does: starting, limits, logs, faults, replicas and the operator's commands.
#![cfg(unix)]

mod apps;
mod certificates;
mod clocks;
mod cluster;
mod commands;
mod erasure;
mod faults;
mod hosting;
mod limits;
mod observing;
mod people;
mod players;
mod pooler;
mod postgres;
mod releases;
mod starting;
#[path = "../support/mod.rs"]
mod support;
mod tools;
