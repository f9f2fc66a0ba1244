//! `wintable export` and `wintable inspect`

use std::fs;

use crate::{run, run_with};

const MOJO: &[u8] = include_bytes!("../../data/mojo.wintable");

#[test]
fn export_replaces_a_file_with_the_built_in_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mojo.wintable");
    fs::write(&path, "old").unwrap();
    assert_eq!(run_with(&["export", "jojo", path.to_str().unwrap()], "").succeeds(), "");
    assert!(fs::read(&path).unwrap() == MOJO);
    run("export mojo no-such-folder/table", "").fails(1, &["can't write no-such-folder/table"]);
}

#[cfg(unix)]
#[test]
fn a_failed_export_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("table"), "old").unwrap();
    // A limit on the size of files makes the write fail part of the way through.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" export mojo table";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, crate::BINARY]).current_dir(&folder);
    crate::Ran::from(shell.output().unwrap()).fails(1, &["can't write table"]);
    assert_eq!(fs::read(folder.path().join("table")).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn export_keeps_a_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    run_with(&["export", "mojo", link.to_str().unwrap()], "").succeeds();
    assert!(link.is_symlink() && fs::read(&file).unwrap() == MOJO);
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn inspect_describes_each_layout_and_looks_keys_up() {
    for (args, parts) in [
        (
            "mojo.wintable 131 0x81 32032",
            &[
                "name     mojo",
                "version 1",
                "dense",
                "32032",
                "key 131: loss\nkey 129: win\nkey 32032: not in",
            ][..],
        ),
        (
            "format-1/sparse.wintable 1 256",
            &["outcomes and distances", "sparse", "key 1: loss in 1 ply\nkey 256: win in 2 plies"],
        ),
        (
            "format-1/strategy.wintable",
            &["a strategy: a look-ahead of 2 plies, and ", "corrections"],
        ),
        (
            "format-1/scores.wintable 0 2",
            &["margins, for the side", "key 0: margin 0\nkey 2: not in"],
        ),
        ("format-1/keyless.wintable 505", &["keyless", "key 505: draw (arbitrary unless"]),
    ] {
        let text = run(&format!("inspect data/{args}"), "").succeeds();
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
}

#[test]
fn inspect_says_what_is_wrong_with_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    for (bytes, cause) in [
        (&MOJO[..100], "truncated"),
        (&[&MOJO[..100], b"!", &MOJO[101..]].concat(), "altered"),
        (&[MOJO, b"!"].concat(), "other bytes follow"),
        (b"1\n4 5\n", "not a table file"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(run_with(&["inspect", path.to_str().unwrap()], "").fails(1, &[cause]), "");
    }
    run("inspect data/mojo.wintable -1", "").fails(1, &["expected a key", "`-1`"]);
    run("inspect data/format-1/strategy.wintable 1", "").fails(1, &["no values to look up"]);
    run("inspect no-such-file", "").fails(1, &["can't read no-such-file"]);
}
