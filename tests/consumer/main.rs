//! Crates that use wintable from a build script, built by the real Cargo.

mod project;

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
fn a_table_that_is_no_longer_emitted_is_not_served() {
    let project = Project::new("renamed");
    project.program(r#"print!("{}", wintable::include_table!("old").key_count());"#);
    for later in [r#"heap(9).pack()?.emit("new")?;"#, ""] {
        project.build_script(r#"heap(9).pack()?.emit("old")?;"#);
        assert_eq!(project.prints(), "10");
        project.build_script(later);
        project.fails(&["emits no table called `old`"]);
    }
}
