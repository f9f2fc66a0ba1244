//! `wintable heap`

use crate::run;

#[test]
fn says_what_is_proved_and_what_is_not() {
    for (args, part) in [
        ("KAYLES", "\nperiod: 12\npreperiod: 71\n"),
        (".137", "\nperiod: 34\npreperiod: 52\n"),
        ("dawsons-chess", "preperiod: 52\n"),
        ("dawsons-kayles", "preperiod: 53\n"),
        ("take:1..3", "heaps: 0 4 8 12 "),
        ("take:1..200000", "\nperiod: 200001\npreperiod: 0\n"),
        (
            "take:squares --limit 1e3",
            "heaps: 0 2 5 7 10 12 15 17 20 22 34 39 44 52 57\nperiod: unknown\n",
        ),
        ("take:squares --limit 3", "period: unknown\nlooked at: heaps 0 to 3\n"),
        ("take:primes --limit 100", "heaps: 0 1 9 10 25 34 35 49 55 "),
        ("kayles --limit 100", "period: unknown\n"),
        ("grundys-game --limit 99", "heap 0: 0 0 0 1 0 2 1 0 2 1 "),
        ("nim --limit 1e18", "period: none"),
    ] {
        let text = run(&format!("heap {args}"), "").succeeds();
        assert!(text.contains(part), "{args}: {text}");
    }
}

#[test]
fn answers_sums_and_lists_values() {
    for (args, expected) in [
        ("nim 1 2 3", "second\n"),
        ("nim 5 18446744073709551615", "first\nturn heap 2, of 18446744073709551615, into 5\n"),
        ("kayles 2", "first\nturn heap 1, of 2, into nothing\n"),
        ("kayles 1e18 1e18", "second\n"),
        ("grundys-game 0 3", "first\nturn heap 2, of 3, into 2 and 1\n"),
        ("take:1,3,4 --values 7", "0\n1\n0\n1\n2\n3\n2\n0\n"),
        ("0.6 --values 0", "0\n"),
        ("take:1,3,4 3", "first\nturn heap 1, of 3, into nothing\n"),
        ("take:2,5,6 1 6", "first\nturn heap 2, of 6, into 1\n"),
        ("·77 1 4", "second\n"),
        ("0.333... 1 2 3", "second\n"),
        ("0.[3] 1e18 1e18", "second\n"),
        ("0.77[0] 1 4", "second\n"),
        ("take:{1,3,4} 7", "second\n"),
        ("take:1..2,500 3", "second\n"),
        ("take:1,20000000 20000001000000006", "second\n"),
        ("take:1,2 --misere 4", "second\n"),
        ("take:1,2 --misere 1e18 0", "second\n"),
        ("take:2 --misere 1", "first\nthere is no move, so the game is won already\n"),
        ("take:1,2 --misere 3 3", "first\nturn heap 2, of 3, into 1\n"),
        ("nim --misere 1 1", "first\nturn heap 1, of 1, into nothing\n"),
        ("nim --misere 1 5 1", "first\nturn heap 2, of 5, into 1\n"),
    ] {
        assert_eq!(run(&format!("heap {args}"), "").succeeds(), expected, "{args}");
    }
}

#[test]
fn refuses_what_it_cannot_answer() {
    for (args, code, cause) in [
        ("heap", 2, "heap RULES"),
        ("heap chess", 2, "an octal code such as"),
        ("heap 0.78", 2, "digits from 0 to 7"),
        ("heap take:0,1", 2, "found `0`"),
        ("heap take:", 2, "not a whole number"),
        ("heap take:3..1", 2, "rising range"),
        ("heap take:1,3..1e18", 2, "the limit is"),
        ("heap kayles 3 --values 3", 2, "--values doesn't go"),
        ("heap kayles --emit rust", 2, "--emit c"),
        ("mojo --limit 3", 2, "--limit doesn't go"),
        ("kayles 3", 2, "wintable heap"),
        ("heap kayles -3", 1, "negative"),
        ("heap take:primes --limit 1e9", 1, "no limit may be above 100000000"),
        ("heap take:2,050", 2, "thousands"),
        ("heap take:1..1,500", 2, "thousands"),
        ("heap take:{1, 3}", 2, "in quotes"),
        ("heap take:1 take:3", 2, "in quotes"),
        ("heap 4.[3]", 2, "`4.[3]`: of the repeating codes"),
        ("heap 0.70...", 2, "repeating"),
        ("heap kayles --misere 3", 1, "Grundy values don't decide"),
        ("heap nim --misere", 2, "--misere doesn't go"),
        ("heap nim --file - --sized --unsized", 2, "--unsized doesn't go"),
        ("heap nim --emit c --name 2x", 2, "a name for C"),
        ("heap grundys-game 2e6", 1, "--limit 2000000 works it out"),
        ("heap grundys-game 1e18", 1, "none can be proved\n"),
        ("heap 0.6 101 --limit 100", 1, "past the limit of 100"),
        ("heap grundys-game --values 101 --limit 100", 1, "none can be proved"),
        // Solving first would take days.
        ("heap take:primes 1e18 --limit 1e8", 1, "none can be proved"),
    ] {
        assert_eq!(run(args, "").fails(code, &[cause]), "", "{args}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_too_large_for_this_machine_is_refused() {
    let script = "ulimit -v 300000; exec \"$0\" heap take:1,5e7 --limit 1e8";
    let ran = std::process::Command::new("sh").args(["-c", script, crate::BINARY]).output();
    crate::Ran::from(ran.unwrap()).fails(1, &["too large for memory"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_limit_that_is_advised_fits() {
    let limited = |flags: &str| {
        let script = format!("ulimit -v 300000; exec \"$0\" heap take:1,2..1e7 {flags}");
        crate::Ran::from(
            std::process::Command::new("sh").args(["-c", &script, crate::BINARY]).output().unwrap(),
        )
    };
    let advice = limited("").err;
    let limit = advice.split_once("at most ").unwrap().1.split(' ').next().unwrap();
    assert!(limited(&format!("--limit {limit}")).succeeds().contains("period: unknown"));
}

#[test]
fn a_list_may_be_written_as_a_set() {
    assert_eq!(
        crate::run_with(&["heap", "take:{1, 3, 4}"], "").succeeds(),
        run("heap take:1,3,4", "").succeeds()
    );
}

#[cfg(unix)]
#[test]
fn two_named_exports_link_together_and_a_large_one_says_so() {
    let folder = tempfile::tempdir().unwrap();
    for (name, rules) in [("kayles", "kayles"), ("large", "take:1,2..40000")] {
        let source = run(&format!("heap {rules} --emit c --name {name}"), "").succeeds();
        assert_eq!(source.contains("65,535"), name == "large");
        std::fs::write(folder.path().join(name).with_extension("c"), source).unwrap();
    }
    let main = "int kayles(unsigned long long); long large(unsigned long long);\n\
                int main(void) { return kayles(5) != 4 || large(40002) != 1; }";
    std::fs::write(folder.path().join("main.c"), main).unwrap();
    let ran = std::process::Command::new("sh")
        .args(["-c", "cc *.c && ./a.out"])
        .current_dir(&folder)
        .output();
    assert_eq!(crate::Ran::from(ran.unwrap()).succeeds(), "");
}

/// Rust needs `cc` to link, and that compiles C++ as well if it is asked for no library.
#[cfg(unix)]
#[test]
fn the_emitted_c_compiles_cleanly_and_gives_the_values() {
    use std::process::Command;

    let folder = tempfile::tempdir().unwrap();
    let main = "#include <stdio.h>\nint main(void) {\n\
                for (unsigned heap = 0; heap <= 400; heap++) printf(\"%ld\\n\", (long)grundy(heap));\n\
                return printf(\"%d\\n\", (int)grundy(~0ull)) < 0;\n}\n";
    for (rules, holds, last) in [
        ("kayles", "every heap", "8"),
        ("take:1,2..299", "every heap", "15"),
        ("take:3..7", "every heap", "1"),
        ("take:1e19..18446744073709551615", "every heap", "1"),
        ("take:\u{ff11},2", "take:1,2.", "0"),
        ("0.6 --limit 400", "heaps 0 to 400", "-1"),
        ("nim", "every heap", "-1"),
    ] {
        let source = run(&format!("heap {rules} --emit c"), "").succeeds();
        assert!(source.contains(holds), "{source}");
        std::fs::write(folder.path().join("game.c"), source + main).unwrap();
        for language in ["c -std=c99", "c++"] {
            let script = format!(
                "cc -x {language} -Wall -Wextra -Wconversion -pedantic -Werror game.c && ./a.out"
            );
            let ran = Command::new("sh").args(["-c", &script]).current_dir(&folder).output();
            let values = run(&format!("heap {rules} --values 400"), "").succeeds();
            assert_eq!(crate::Ran::from(ran.unwrap()).succeeds(), format!("{values}{last}\n"));
        }
    }
}
