//! What a file costs to read grows no faster than the file. Allocations are counted, because time would be noise.

use super::*;

/// A start, a piece that fills half of the file, a middle, and a piece that fills the other half.
const SHAPES: [[&[u8]; 4]; 38] = [
    [b"move", b",", b"\n", b"a1\n"],
    [b"move", b",a", b"\n", b"a\n"],
    [b"", b"ply,", b"move\n", b"0\n"],
    [b"", b"move\n", b"", b"move\n0\n"],
    [b"move\n\"", b"a", b"\"\n", b"a\n"],
    [b"move,setup_x,setup_turn\n,", b"a1 ", b",0\n", b",a1\n"],
    [b"heaps,move\n", b"1 ", b",a1\n", b"1,a1\n"],
    [b"", b"a1", b"\n", b"a1\n"],
    [b"a1a2a3\n", b"z1\n", b"", b"z99"],
    [b"h8", b"\n", b"", b"#,\n"],
    [b"h8", b"\xff", b"", b"pass"],
    [b"(;", b"A[]", b"", b"B[]"],
    [b"(;AB", b"[]", b"C[", b"]x "],
    [b"", b"(;)", b"", b"(  "],
    [b"(;", b"(;B[aa])", b"", b"(;W[zz])"],
    [b"(;SZ[22]", b";AB[aa];AE[aa];B[aa]", b"", b";W[zz]"],
    [b"Piskvorky 15x15,\n", b"0,0\n", b"-1\n", b"x\n"],
    [b"", b"Piskvorky\n", b"", b"1,"],
    [b"a\nb\n1,1,1\n", b"0,0\n", b"", b"x\n"],
    [b"15\n15\n1\n", b"1 1\n", b"", b"1\n"],
    [b"\xffRenLib\xff............", b"\x10\0", b"", b"\x11\x08\0\0"],
    [b"<game><move>", b"z9", b"</move></game>", b"<a>"],
    [b"<game", b" a=''", b"><move/></game>", b"<game/>"],
    [b"<a>", b"<rule category='2'/>", b"<game><move>h8</move></game>", b"<game/>"],
    [b"[GameType \"61,15\"]\n", b"-- ", b"\n", b"z1\n"],
    [b"[GameType \"61,15\"]\n", b"[A \"\"]\na\n", b"", b"a\n"],
    [b"gomocalc.com/#/", b"a1", b" ", b"http#/ "],
    [b"playok.com/p/?g=gm.W0dhbWVUeXBlICI2MSwxNSJdCiAg", b"YTEg", b"", b"%59TEg"],
    [b"...\n", b"---\n", b"", b"-.-\n"],
    [b"", b".", b"\n", b"...\n"],
    [b"...\n...\n...\n", b"x", b"\n", b"to move"],
    [b"", b"...\n...\n...\n\n", b"", b"...\na\n"],
    [b"...\n...\n...\n", b"a1 ", b"\n", b"abc\n"],
    [b"...\n...\n...\n", b"title\nx to move\n", b"", b"abc."],
    [b"", b"---\n", b"", b"-----\n"],
    [b"x|o|x\nx|o|x\n", b"| ", b"\n", b"'.',"],
    [b"<a>", b"<player id='1'/>", b"<game black='2'><move>h8</move></game>", b"<rule/>"],
    [b"", b"\xff", b"", b"\r"],
];

fn file([start, first, middle, second]: [&[u8]; 4], bytes: usize) -> Vec<u8> {
    let half = |piece: &[u8]| piece.repeat((bytes - start.len() - middle.len()) / 2 / piece.len());
    [start, &half(first), middle, &half(second)].concat()
}

#[test]
fn memory_is_in_proportion_to_the_file() {
    const BYTES: usize = MAX_BYTES / 16;
    for shape in SHAPES {
        let file = file(shape, BYTES);
        let cost = allocation_counter::measure(|| drop(read(&file, &NONE)));
        let start = String::from_utf8_lossy(&file[..40]);
        assert!(cost.bytes_max < 48 * BYTES as u64, "{start:?} held {} bytes", cost.bytes_max);
        assert!(cost.bytes_total < 400 * BYTES as u64, "{start:?} asked for {} bytes", cost.bytes_total);
    }
}
