//! The transcripts in the manual are what the command prints.

use crate::run;

#[test]
fn the_manuals_transcripts_are_real() {
    let blocks =
        concat!(include_str!("../../docs/command.md"), include_str!("../../docs/heaps.md"))
            .split("```")
            .skip(1)
            .step_by(2);
    let transcripts: Vec<_> =
        blocks.filter_map(|block| block.strip_prefix("console\n$ ")).collect();
    assert_eq!(transcripts.len(), 7);
    for transcript in transcripts {
        let (command, expected) = transcript.split_once('\n').unwrap();
        let (before, args) = command.split_once("wintable ").unwrap();
        let input = before.split('\'').nth(1).unwrap_or_default().replace("\\n", "\n");
        assert_eq!(run(args, input).succeeds(), expected);
    }
}
