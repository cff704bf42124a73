//! The numbers that shape the tree. Depths are in 32nds of a ply, and ratings in 32nds of a bit.

pub(crate) const PLY: i32 = 32;

macro_rules! tuning {
    ($($name:ident = $value:expr, $step:expr;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Tuning { $(pub $name: i32,)* }
        impl Default for Tuning { fn default() -> Self { Self { $($name: $value,)* } } }
        impl Tuning {
            pub fn fields(&mut self) -> Vec<(&'static str, &mut i32, i32)> { vec![$((stringify!($name), &mut self.$name, $step),)*] }
        }
    };
}

tuning! {
    defence_cost = 20, 6;
    four_cost = 28, 8;
    counter_four_cost = 16, 6;
    three_cost = 30, 6;
    prune_base = 130, 25;
    prune_slope = 22, 6;
    prune_lost = 96, 40;
    prune_pv = 64, 30;
    prune_defence = 48, 30;
    reduce_free = 32, 20;
    reduce_base = 50, 16;
    reduce_slope = 24, 8;
    reduce_pv = 24, 12;
    no_hint = 20, 12;
    futility_base = 50, 30;
    futility_slope = 65, 16;
    futility_threat = 60, 40;
    razor_base = 200, 60;
    razor_slope = 130, 40;
    saturation = 1200, 200;
    killer = 48, 20;
    counter = 32, 20;
    history = 48, 20;
    window = 60, 20;
    fours_depth = 10, 3;
    prover = 10, 0;
    singular = 0, 0;
    singular_margin = 120, 40;
    singular_depth = 6, 0;
    prefetch = 1, 0;
}
