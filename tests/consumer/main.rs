//! Crates that use wintable from a build script, built by the real Cargo.

mod project;

use std::fs;

use project::Project;

#[test]
fn the_wrong_macro_for_a_table_names_the_right_one() {
    let project = Project::new("wrong-macro");
    project.build_script(
        r#"heap(9).pack()?.emit("a")?; heap(9).pack_keyless()?.emit("b")?;
        wintable::generate::plan(rules::Matches, [9])?.emit("c")?;"#,
    );
    project.program(
        r#"wintable::include_keyless_table!("a"); wintable::include_table!("b");
        wintable::include_table!("c");"#,
    );
    project.fails(&[
        "the table `a` is exact: use include_table!",
        "the table `b` is keyless: use include_keyless_table!",
        "the table `c` is a strategy: use include_strategy_table!",
    ]);
}

#[test]
fn an_engine_and_a_solver_refuse_a_table_that_cannot_tell_what_it_holds() {
    let project = Project::new("inexact");
    project
        .build_script(r#"heap(9).pack_keyless()?.emit("a")?; heap(9).pack_learned()?.emit("b")?;"#);
    project.program(
        r#"wintable::Engine::new(rules::Matches, &mut []).table(wintable::include_keyless_table!("a"));
        wintable::Engine::new(rules::Matches, &mut []).table(wintable::include_learned_table!("b"));"#,
    );
    project.fails(&[
        "`KeylessTable<'_>` is not an exact table",
        "`LearnedTable<'_>` is not an exact table",
        "can't tell which positions it holds",
        "use `table_for`",
    ]);
    project.build_script(
        "wintable::generate::Solver::new(rules::Matches).table(heap(9).pack_keyless()?.table());",
    );
    project.fails(&["`KeylessTable<'_>` is not an exact table", "use `table_for`"]);
}

#[test]
fn a_table_that_is_no_longer_emitted_is_not_served() {
    let project = Project::new("renamed");
    project.program(r#"print!("{}", wintable::include_table!("old").key_count());"#);
    for later in [r#"heap(9).pack()?.emit("new")?;"#, ""] {
        project.build_script(r#"heap(9).pack()?.emit("old")?;"#);
        assert_eq!(project.prints(), "10");
        project.build_script(later);
        project.fails(&["emits no table called `old`"]);
    }
    project.build_script(r#"heap(9).pack()?.emit("old")?;"#);
    project.program(r#"wintable::include_table!("never");"#);
    project.fails(&["emits no table called `never`"]);
}

#[test]
fn any_name_works_on_a_disk_that_ignores_case_and_is_no_directive() {
    let project = Project::new("odd-names");
    let ignore_case = r#"
        let out = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
        let link = out.join("emitted-Nim.packed");
        let _ = std::fs::remove_file(&link);
        #[cfg(unix)]
        std::os::unix::fs::symlink("emitted-nim.packed", &link)?;"#;
    let emit = r#"
        for (n, name) in (0..).zip(["nim", "Nim", "a-b", "a.b", "a_b", "cargo"]) {
            heap(n).pack()?.emit(name)?;
        }"#;
    let they_share_a_file =
        r#"assert!(std::fs::read(link)? == std::fs::read(out.join("emitted-nim.packed"))?);"#;
    project.build_script(&format!("{ignore_case} {emit} {they_share_a_file}"));
    project.program(
        r#"use wintable::include_table as table;
        let all = [table!("nim"), table!("Nim"), table!("a-b"), table!("a.b"), table!("a_b"), table!("cargo")];
        print!("{:?}", all.map(|table| table.key_count()));"#,
    );
    assert_eq!(project.prints(), "[1, 2, 3, 4, 5, 6]");

    let builds = fs::read_dir(project::scratch().join("target/debug/build")).unwrap().flatten();
    let own = builds.filter(|build| build.file_name().to_string_lossy().starts_with("odd-names"));
    let said: String =
        own.flat_map(|build| fs::read_to_string(build.path().join("output"))).collect();
    let is_known = |line: &str| {
        ["wintable: ", "cargo:rustc-c", "cargo:rerun"].iter().any(|start| line.starts_with(start))
    };
    assert!(said.contains(" cargo: 6 positions") && said.lines().all(is_known), "{said}");
}

#[test]
fn a_program_that_cargo_runs_cannot_emit() {
    let project = Project::new("no-script");
    project.enable("generate");
    project.build_script(r#"heap(9).pack()?.emit("nim")?;"#);
    project.program(r#"wintable::generate::solve(rules::Matches, [3])?.pack()?.emit("nim")?;"#);
    project.fails(&["call `emit` from build.rs"]);
}

#[test]
fn check_finds_rules_that_the_script_compiled_otherwise() {
    let project = Project::new("other-cfg");
    project.enable("generate");
    let rules = include_str!("../../src/doc_game.rs");
    project
        .write("src/rules.rs", &rules.replace("min(3)", "min(if cfg!(device) { 2 } else { 3 })"));
    project.build_script(r#"heap(9).pack()?.emit("nim")?; println!("cargo:rustc-cfg=device");"#);
    project.program(
        r#"wintable::generate::check(rules::Matches, [9], wintable::include_table!("nim"))?;"#,
    );
    project.fails(&["not right for these rules: at 9 the rules give Loss, and the table Win"]);
}

#[test]
fn every_kind_of_table_is_emitted_and_included() {
    let project = Project::new("every-kind");
    project.write(
        "src/rules.rs",
        concat!(
            include_str!("../../src/doc_game.rs"),
            include_str!("../../src/doc_scored_game.rs")
        ),
    );
    project.build_script(
        r#"use wintable::{HeapRules, generate::{plan, solve_heaps, solve_scored}};
        plan(rules::Matches, [21])?.emit("strategy")?;
        solve_scored(rules::Coins([8, 15, 3, 7]), [(0, 4)])?.pack()?.emit("scores")?;
        heap(9).pack_learned()?.emit("learned")?;
        solve_heaps(HeapRules::Take(&[1, 2]))?.pack()?.emit("heaps")?;"#,
    );
    project.program(
        r#"use wintable::*;
        static PLAYER: Strategy<'static, rules::Matches> = Strategy::new(rules::Matches, include_strategy_table!("strategy"));
        const MARGIN: Option<i64> = include_score_table!("scores").margin(4);
        const VALUE: Option<u32> = include_heap_table!("heaps").grundy(u64::MAX - 1);
        const OUTCOME: Outcome = include_learned_table!("learned").outcome(8);
        print!("{:?}", (PLAYER.best_move(21), MARGIN, VALUE, OUTCOME));"#,
    );
    assert_eq!(project.prints(), "(Some(1), Some(11), Some(2), Loss)");
}

/// phf's feature only forwards to this one, which is at hand offline through a dev-dependency.
#[cfg(feature = "registry")]
#[test]
fn the_registry_works_beside_a_phf_with_ptrhash() {
    let project = Project::new("ptrhash");
    project.enable("registry");
    let phf = r#"phf_shared = { version = "0.14", features = ["ptrhash"] }"#;
    project.edit("Cargo.toml", "[dependencies]", &format!("[dependencies]\n{phf}"));
    project.program(
        r#"use wintable::registry::{entries, find};
        let names = entries().iter().flat_map(|game| game.aliases.iter().map(move |name| (name, game)));
        print!("{}", names.filter(|&(name, game)| find(name) == Some(game)).count());"#,
    );
    assert_eq!(project.prints(), "7");
}

#[test]
fn a_script_embeds_a_folders_tables_and_a_damaged_one_fails_the_build() {
    let project = Project::new("tablebase");
    project.edit("Cargo.toml", r#"["generate"]"#, r#"["generate", "file"]"#);
    project.write("src/doc_game.rs", include_str!("../../src/doc_game.rs"));
    project.write("src/rules.rs", include_str!("../../src/doc_indexed_game.rs"));
    let maker = "wintable::generate::TablebaseMaker::new(rules::Matches).effort(0.0)";
    project.build_script(&format!(r#"{maker}.folder("tables").make([2])?.emit("nim")?;"#));
    project.program(r#"wintable::include_table!("nim");"#);
    project.fails(&["the table `nim` is a tablebase: use include_tablebase!"]);

    project.build_script(&format!(r#"{maker}.load("tables", [0, 1])?.emit("nim")?;"#));
    project.program(
        r#"static BASE: wintable::Tablebase<'static> = wintable::include_tablebase!("nim");
        print!("{:?}", [121, 221].map(|heap| wintable::Oracle::new(rules::Matches, BASE).best_move(heap)));"#,
    );
    assert_eq!(project.prints(), "[Some(1), None]");
    project.write("tables/1.wintable", "damaged");
    project.fails(&["can't load tables/1.wintable: not a table file"]);
}

#[test]
fn the_game_is_solved_again_for_new_rules_and_not_for_a_new_manifest() {
    let project = Project::new("rerun");
    project.build_script(
        r#"heap(9).pack()?.emit("nim")?;
        println!("cargo:rustc-env=SOLVED_AT={:?}", std::time::SystemTime::now());"#,
    );
    project.program(
        r#"print!("{:?} {}", wintable::include_table!("nim").outcome(9), env!("SOLVED_AT"));"#,
    );
    let first = project.prints();
    assert!(first.starts_with("Some(Win)"), "{first}");
    project.edit("Cargo.toml", "[package]", "# A comment.\n[package]");
    assert_eq!(project.prints(), first);
    project.edit("src/rules.rs", "min(3)", "min(2)");
    assert!(project.prints().starts_with("Some(Loss)"));
}

#[test]
fn one_job_means_one_thread_at_work() {
    let project = Project::new("one-job");
    project.build_script(
        r#"use std::{collections::HashSet, sync::Mutex, thread};
        struct Watched(Mutex<HashSet<thread::ThreadId>>);
        impl wintable::Game for Watched {
            type Position = u32;
            type Move = u32;
            fn moves(&self, heap: u32, visit: impl FnMut(u32, u32)) {
                self.0.lock().unwrap().insert(thread::current().id());
                rules::Matches.moves(heap, visit);
            }
            fn key(&self, heap: u32) -> u64 { heap.into() }
        }
        let game = Watched(Mutex::default());
        wintable::generate::plan(&game, 0..5000)?.emit("strategy")?;
        println!("cargo:rustc-env=THREADS={}", game.0.lock().unwrap().len());"#,
    );
    project.program(r#"print!(env!("THREADS"));"#);
    assert_eq!(project::succeeds(project.cargo_run().arg("-j1")), "1");
}

#[test]
fn training_in_an_unoptimised_script_warns_and_names_the_cure() {
    let project = Project::new("unoptimised");
    // The warning comes first, and the training would take long.
    project.build_script(
        r#"let stop = |now: wintable::generate::Progress| if now.fraction() > Some(0.0) { std::process::exit(1) };
        heap(5000).learner().progress(stop).pack()?;"#,
    );
    project.program("");
    project.fails(&[
        "warning=wintable is training",
        "[profile.dev.build-override]",
        "opt-level = 3",
    ]);
}

#[test]
fn a_script_learns_again_only_for_new_values_or_settings_or_a_damaged_copy() {
    let project = Project::new("kept");
    let script = |effort: f64, damage: &str| {
        project.build_script(&format!(
            r#"use std::fs;
            let files = fs::read_dir(std::env::var("OUT_DIR")?)?.map(|file| file.unwrap().path());
            let kept = Vec::from_iter(files.filter(|path| path.to_string_lossy().contains("learned-")));
            {damage}
            let mut reports = 0;
            heap(3000).learner().effort({effort}).progress(|_| reports += 1).pack()?.emit("nim")?;
            println!("cargo:rustc-env=HAS_TRAINED={{}}", reports > 2);"#
        ))
    };
    project.program(
        r#"print!("{} {}", wintable::include_learned_table!("nim").outcome(9), env!("HAS_TRAINED"));"#,
    );
    script(0.001, "for path in kept { fs::remove_file(path)?; }");
    assert_eq!(project.prints(), "win true");
    script(0.001, "");
    assert_eq!(project.prints(), "win false");
    project.edit("src/rules.rs", "impl ", "// A comment.\nimpl ");
    assert_eq!(project.prints(), "win false");
    project.edit("src/rules.rs", "min(3)", "min(2)");
    assert_eq!(project.prints(), "loss true");

    let cut = "for path in kept { fs::write(path, [])?; }";
    let flip = "for path in kept { let mut bytes = fs::read(&path)?; bytes[7] ^= 1; fs::write(path, bytes)?; }";
    for (effort, damage) in [(0.001, cut), (0.001, flip), (0.002, "")] {
        script(effort, damage);
        assert_eq!(project.prints(), "loss true", "{damage}");
    }
}

#[test]
fn a_run_keeps_the_models_that_it_used_and_no_others() {
    let project = Project::new("swept");
    project.program(r#"print!(env!("FOUND"));"#);
    let run = |heaps: &str| {
        project.build_script(&format!(
            r#"let mut trained = 0;
            heap(1).pack()?.emit("first")?;
            for size in {heaps} {{
                let mut reports = 0;
                let packed = heap(size).learner().effort(0.001).progress(|_| reports += 1).pack()?;
                packed.emit(&size.to_string())?;
                trained += u32::from(reports > 2);
            }}
            let files = std::fs::read_dir(std::env::var("OUT_DIR")?)?.flatten();
            let kept = files.filter(|file| file.file_name().to_string_lossy().starts_with("learned-"));
            println!("cargo:rustc-env=FOUND={{trained}} trained, {{}} kept", kept.count());"#
        ));
        project.prints()
    };
    assert_eq!(run("0..0u32"), "0 trained, 0 kept");
    assert_eq!(run("[3000, 3001]"), "2 trained, 2 kept");
    assert_eq!(run("[3002, 3001]"), "1 trained, 2 kept");
    assert_eq!(run("[3001]"), "0 trained, 1 kept");
}

#[test]
fn a_kept_model_passes_no_cap_that_a_clean_build_fails() {
    let project = Project::new("capped");
    project.program("");
    let script = |cap: usize| {
        project.build_script(&format!(
            r#"let solver = wintable::generate::Solver::new(rules::Matches).memory({cap});
            solver.solve([3000]).unwrap().learner().effort(0.001).pack()?.emit("nim")?;"#
        ))
    };
    script(100_000_000);
    project.prints();
    script(500_000);
    project.fails(&["the cap of 500000 bytes was met after all 3001 positions"]);
}
