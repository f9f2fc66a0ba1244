//! Where `export` and `--svg` write, and what errors send to the terminal.

use crate::{run, run_with};

#[test]
fn a_dash_is_standard_output() {
    assert!(run("show mojo --svg -", "").succeeds().contains("</svg>"));
    let exported = crate::spawn("export mojo -").wait_with_output().unwrap();
    assert!(exported.stdout == include_bytes!("../../data/mojo.wintable"));
}

#[test]
fn errors_spell_out_the_users_control_characters() {
    let (text, shown) = ("a\x1b[2J\u{9b}\r\n\u{202e}/b", r"a\u{1b}[2J\u{9b}\r\n\u{202e}/b");
    for (args, code) in [
        (&["inspect", text][..], 1),
        (&["export", "mojo", text], 1),
        (&["show", "mojo", "--svg", text], 1),
        (&["mojo", "--file", text], 1),
        (&[&format!("--{text}")], 2),
        (&[text], 2),
    ] {
        run_with(args, "").fails(code, &[shown]);
    }
    run_with(&["-\x1b"], "").fails(2, &[r"-\u{1b}"]);
    run("inspect cafe\u{301}'s\\表", "").fails(1, &["cafe\u{301}'s\\表"]);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{
        fs,
        os::unix::{
            fs::{MetadataExt, chown},
            process::CommandExt,
        },
        process::Command,
    };

    use tempfile::{TempDir, tempdir};

    use crate::{BINARY, Ran, run};

    /// Runs `script` in `folder`, with the command as `$0`.
    fn shell(folder: &TempDir, script: &str) -> Ran {
        Command::new("sh")
            .args(["-ec", script, BINARY])
            .current_dir(folder)
            .output()
            .unwrap()
            .into()
    }

    fn picture() -> String {
        run("show jay --svg -", "").succeeds()
    }

    #[test]
    fn what_a_descriptor_holds_is_kept() {
        let folder = tempdir().unwrap();
        shell(&folder, "ln -s /dev/fd fds; ln -s fds/3 three; ln -s /dev/stdout one").succeeds();
        for (path, descriptor) in [
            ("-", 1),
            ("/dev/stdout", 1),
            ("one", 1),
            ("/dev/stderr", 2),
            ("/dev/fd/3", 3),
            ("/proc/self/fd/3", 3),
            ("/proc/thread-self/fd/3", 3),
            ("/proc/$$/fd/3", 3),
            ("three", 3),
        ] {
            let write = format!("\"$0\" show jay --svg {path}; echo end >&{descriptor}");
            let script = format!("echo old >log; {{ {write}; }} {descriptor}>>log; cat log");
            assert!(
                shell(&folder, &script).succeeds() == format!("old\n{}end\n", picture()),
                "{path}"
            );
        }
        let script = "{ echo old; \"$0\" show jay --svg /dev/stdout; echo end; } >log; cat log";
        assert!(shell(&folder, script).succeeds() == format!("old\n{}end\n", picture()));

        shell(&folder, "echo old >log; \"$0\" export mojo /dev/stdin <log")
            .fails(1, &["open only for reading"]);
        assert_eq!(fs::read(folder.path().join("log")).unwrap(), b"old\n");
    }

    #[test]
    fn a_closed_pipe_is_quiet() {
        let folder = tempdir().unwrap();
        for path in ["-", "/dev/stdout", "/dev/fd/3 3>&1"] {
            // The picture is more than a pipe holds.
            let write = format!("\"$0\" show jay 1..300 1..300 --svg {path}");
            let script = format!("{{ {write} || echo failed >&2; }} | head -c 1");
            assert_eq!(shell(&folder, &script).succeeds(), "<");
        }
    }

    #[test]
    fn a_dangling_link_is_followed_and_a_loop_is_refused() {
        let folder = tempdir().unwrap();
        let script = "mkdir in; ln -s in/next link; ln -s file in/next
            \"$0\" show jay --svg link; test -L link; test -L in/next; cat in/file";
        assert!(shell(&folder, script).succeeds() == picture());
        shell(&folder, "ln -s loop loop; \"$0\" export mojo loop").fails(1, &["symbolic links"]);
    }

    fn ids(folder: &TempDir, option: &str) -> Vec<u32> {
        let listed = shell(folder, &format!("id {option}")).succeeds();
        listed.split_whitespace().map(|id| id.parse().unwrap()).collect()
    }

    /// Has `writer`, or else the current user, write over a file of `owner` and `group`, and checks
    /// that it keeps them and its mode. Returns whether another hard link kept the old contents.
    fn is_replaced_whole(owner: u32, group: u32, writer: Option<u32>) -> bool {
        let folder = tempdir().unwrap();
        let script = "echo old >file; ln file twin; cp \"$0\" wintable; chmod 777 . file wintable";
        shell(&folder, script).succeeds();
        let file = folder.path().join("file");
        chown(&file, Some(owner), Some(group)).unwrap();

        let mut command = Command::new(folder.path().join("wintable"));
        command.args(["show", "jay", "--svg"]).arg(&file);
        if let Some(writer) = writer {
            command.uid(writer).gid(writer);
        }
        Ran::from(command.output().unwrap()).succeeds();

        let new = fs::metadata(&file).unwrap();
        assert_eq!((new.uid(), new.gid(), new.mode() & 0o7777), (owner, group, 0o777));
        assert!(fs::read_to_string(&file).unwrap() == picture());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3, "no copy is left behind");
        fs::read(folder.path().join("twin")).unwrap() == b"old\n"
    }

    #[test]
    fn a_replaced_file_keeps_its_owner_group_and_mode() {
        let folder = tempdir().unwrap();
        let user = ids(&folder, "-u")[0];
        // Anyone can give a new file to each of their own groups.
        for group in ids(&folder, "-G") {
            assert!(is_replaced_whole(user, group, None), "group {group}");
        }
        // Only root can also set up another user's file. Root can give a new file away, and a
        // third user can't, so must write in place.
        if user == 0 {
            assert!(is_replaced_whole(1234, 5678, None));
            assert!(!is_replaced_whole(1234, 5678, Some(4321)));
        }
    }
}
