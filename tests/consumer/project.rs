//! A scratch crate that depends on this one.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

const WINTABLE: &str = env!("CARGO_MANIFEST_DIR");

pub struct Project {
    pub folder: PathBuf,
}

impl Project {
    pub fn new(name: &str) -> Self {
        let project = Self { folder: scratch().join(name) };
        let dependency = format!("wintable = {{ path = {WINTABLE:?}, default-features = false");
        // With so old a `rust-version`, Cargo refuses a build script's newer directives.
        let manifest = format!(
            "[package]\nname = {name:?}\nedition = \"2021\"\nrust-version = \"1.70\"\n[workspace]\n\
             [dependencies]\n{dependency} }}\n\
             [build-dependencies]\n{dependency}, features = [\"generate\"] }}\n\
             [profile.dev]\ndebug = false\nincremental = false\n"
        );
        project.write("Cargo.toml", &manifest);
        project.write("src/rules.rs", include_str!("../../src/doc_game.rs"));
        project
    }

    /// Turns a feature of wintable on for the program.
    pub fn enable(&self, feature: &str) {
        self.edit("Cargo.toml", "false }", &format!("false, features = [{feature:?}] }}"));
    }

    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = fs::read_to_string(self.folder.join(path)).unwrap();
        assert!(text.contains(from), "{text}");
        self.write(path, &text.replace(from, to));
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// In `body`, `heap(n)` is the solution of a game with the keys 0 to n.
    pub fn build_script(&self, body: &str) {
        let heap = "let heap = |n: u32| wintable::generate::solve(rules::Matches, [n]).unwrap();";
        self.write("build.rs", &main("#[path = \"src/rules.rs\"]", &format!("{heap} {body}")));
    }

    pub fn program(&self, body: &str) {
        self.write("src/main.rs", &main("", body));
    }

    /// `cargo run`. The crates share a target folder, so wintable is built once.
    pub fn cargo_run(&self) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--quiet", "--offline", "--target-dir"]).arg(scratch().join("target"));
        cargo.current_dir(&self.folder);
        cargo
    }

    #[track_caller]
    pub fn prints(&self) -> String {
        succeeds(&mut self.cargo_run())
    }

    #[track_caller]
    pub fn fails(&self, parts: &[&str]) {
        let Output { status, stderr, .. } = self.cargo_run().output().unwrap();
        let said = String::from_utf8_lossy(&stderr);
        assert!(!status.success() && parts.iter().all(|part| said.contains(part)), "{said}");
    }
}

/// Standard output, after a run that must have succeeded without a warning.
#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success() && stderr.is_empty(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn main(attribute: &str, body: &str) -> String {
    format!(
        "#![allow(unused)]\n{attribute} mod rules;\n\
         fn main() -> Result<(), Box<dyn std::error::Error>> {{ {body} Ok(()) }}\n"
    )
}

pub fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("consumers")
}
