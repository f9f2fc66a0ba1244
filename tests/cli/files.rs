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
        (
            "format-1/heaps.wintable 1000",
            &["Grundy", "period   12, from heap 71", "key 1000: value 1"],
        ),
        (
            "format-1/learned.wintable 32",
            &["learned  by a model of ", "key 32: loss in 2 plies (arb"],
        ),
        ("format-1/tablebase.wintable", &["a tablebase\ntable 0  longest stay ", "\ntable 1  "]),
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

/// The start of a file that states `size` bytes, with a table of that kind that starts with `table`.
fn start(size: u64, kind: u8, table: &[u8]) -> Vec<u8> {
    let header = [&MOJO[..10], &size.to_le_bytes()].concat();
    let checksum = crc32fast::hash(&header).to_le_bytes();
    let (name_size, table_size) = (1u64.to_le_bytes(), (size - 44).to_le_bytes());
    [&header[..], &checksum, &[kind], &name_size, b"t", &table_size, table].concat()
}

/// The start of a table of outcomes with `cells` cells of 32 bits, and the size of its file.
fn dense(cells: u32) -> (Vec<u8>, u64) {
    let (count, size) = (cells.to_le_bytes(), 44 + 27 + 4 * u64::from(cells));
    (start(size, 1, &[&[1, 1, 32, 0][..], &count, &[0; 8], &count].concat()), size)
}

#[cfg(unix)]
#[test]
fn inspect_refuses_endless_input_at_once() {
    use std::io::Write;

    for (start, why) in [
        (start(1 << 60, 1, &[]), "save it to a file"),
        (start(1 << 20, 1, &[1, 0, 1]), "other bytes follow"),
        (dense(u32::MAX).0, "save it to a file"),
        (MOJO.to_vec(), "other bytes follow"),
    ] {
        let mut child = crate::spawn("inspect /dev/stdin");
        let mut input = child.stdin.take().unwrap();
        input.write_all(&start).unwrap();
        assert!((0..1000).any(|_| input.write_all(&[0; 4096]).is_err()), "still reading: {why}");
        crate::Ran::from(child.wait_with_output().unwrap()).fails(1, &[why]);
    }
}

#[test]
fn inspect_reads_a_large_table_only_if_it_has_the_stated_length() {
    let sparse = [&[34, 0, 64, 0][..], &(1u32 << 17).to_le_bytes(), &[0; 8], &[40, 23]].concat();
    let sparse_size = 44 + 18 + (4096 * 18 + (2 + 23 + 64) * (1 << 17)) / 8 + 7;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let inspect = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        run_with(&["inspect", path.to_str().unwrap()], "")
    };
    for (mut bytes, size) in [dense(300_000), (start(sparse_size, 3, &sparse), sparse_size)] {
        bytes.resize(size as usize - 4, 0);
        bytes.extend(crc32fast::hash(&bytes[22..]).to_le_bytes());
        assert!(inspect(&bytes).succeeds().contains(&format!("in a file of {size}")));
        inspect(&bytes[..1000]).fails(1, &["truncated"]);
        inspect(&[&bytes[..], b"!"].concat()).fails(1, &["other bytes follow"]);
        if cfg!(unix) {
            run("inspect /dev/stdin", &bytes[..30]).fails(1, &["truncated"]);
            run("inspect /dev/stdin", bytes).succeeds();
        }
    }
}
