//! Makes the table files, each ending on the tables of those that it can turn into.

use std::{
    collections::BTreeMap,
    env, fs,
    io::{self, IsTerminal, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    sync::{Arc, OnceLock, mpsc},
    thread,
    time::{Duration, Instant},
};

use endings::{Chess, Ending};
use wintable::{
    LearnedTable,
    file::TableFile,
    generate::{Progress, Solver},
};

use crate::Failure;

/// What one ending may take. With less it would be slower.
const MEMORY: usize = 1600 << 20;
/// Between two lines of progress, where those can't replace each other.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

enum News {
    Progress(Progress),
    /// What was done.
    Ended(Result<String, Failure>),
}

struct Folder {
    path: PathBuf,
    /// By ending, the packed bytes that are known to be right.
    made: Vec<OnceLock<Vec<u8>>>,
}

/// The `endings` must include all that they can turn into.
pub fn tables(endings: &[Ending]) -> Result<(), Failure> {
    let path = env::var_os("ENDINGS_TABLES")
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/tables").into());
    let folder = Arc::new(Folder {
        path: path.into(),
        made: Ending::all().map(|_| OnceLock::new()).collect(),
    });
    fs::create_dir_all(&folder.path)
        .map_err(|cause| format!("can't make {}: {cause}", folder.path.display()))?;
    let cores = thread::available_parallelism()?.get();
    let at_once = cores.min(free_memory() / MEMORY).max(1);
    let (mut waiting, mut running) = (endings.to_vec(), BTreeMap::new());
    let (mut status, (sender, news)) =
        (Status { logged: Instant::now(), is_shown: false }, mpsc::channel());
    while !waiting.is_empty() || !running.is_empty() {
        let is_ready = |ending: &Ending| {
            !waiting.iter().chain(running.keys()).any(|&earlier| ending.leads_to(earlier))
        };
        let ready =
            Vec::from_iter(waiting.iter().copied().filter(is_ready).take(at_once - running.len()));
        let threads = cores.div_ceil((running.len() + ready.len()).max(1));
        for ending in ready {
            waiting.retain(|&other| other != ending);
            running.insert(ending, Progress::default());
            let (folder, sender) = (folder.clone(), sender.clone());
            thread::Builder::new().spawn(move || {
                let report = |progress| _ = sender.send((ending, News::Progress(progress)));
                let made = catch_unwind(AssertUnwindSafe(|| folder.make(ending, threads, report)));
                _ = sender
                    .send((ending, News::Ended(made.unwrap_or_else(|_| Err("a panic".into())))));
            })?;
        }
        match news.recv()? {
            (ending, News::Progress(progress)) => {
                running.insert(ending, progress);
                status.show(&running, waiting.len());
            }
            (ending, News::Ended(made)) => {
                running.remove(&ending);
                status.clear();
                let made = made.map_err(|cause| format!("{}: {cause}", ending.name()))?;
                if ending != Ending::BARE_KINGS {
                    writeln!(io::stdout(), "{}: {made}", ending.name())?;
                }
            }
        }
    }
    Ok(())
}

impl Folder {
    /// Solves an ending, and learns it unless its file gives every answer already.
    fn make(
        &self,
        ending: Ending,
        threads: usize,
        report: impl Fn(Progress),
    ) -> Result<String, Failure> {
        let (start, name) = (Instant::now(), ending.name());
        let tables = self.made.iter().map(|bytes| LearnedTable::from_bytes(bytes.get()?).ok());
        let tables = Vec::from_iter(tables);
        // The tests check the key. Here that would take up to sixteen times as long.
        let solver =
            Solver::new(Chess).trust_key().threads(threads).memory(MEMORY).progress(&report);
        let solution = solver
            .table_for(|at| tables[at.ending().index()])
            .solve(ending.positions())?
            .with_distances(false)
            .with_border(false);

        let path = self.path.join(format!("{name}.wintable"));
        let file = fs::read(&path).unwrap_or_default();
        let (bytes, done) = match LearnedTable::from_file(&file, name) {
            Ok(table) if solution.check(table).is_ok() => {
                (table.as_bytes().to_vec(), "is right already".into())
            }
            _ => {
                let packed = solution.learner().progress(&report).pack()?;
                if ending != Ending::BARE_KINGS {
                    let file = TableFile::new(name, packed.table())?.to_vec();
                    fs::write(&path, file)
                        .map_err(|cause| format!("can't write {}: {cause}", path.display()))?;
                }
                (packed.table().as_bytes().to_vec(), packed.summary().to_string())
            }
        };
        self.made[ending.index()].get_or_init(|| bytes);
        Ok(format!("{done}, after {} s", start.elapsed().as_secs()))
    }
}

/// Within a container, what that allows.
fn free_memory() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let allowed = system
        .cgroup_limits()
        .map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    system.available_memory().min(allowed).try_into().unwrap_or(usize::MAX)
}

/// One line on standard error. On a terminal each replaces the last.
struct Status {
    logged: Instant,
    is_shown: bool,
}

impl Status {
    fn show(&mut self, running: &BTreeMap<Ending, Progress>, waiting: usize) {
        let parts =
            running.iter().map(|(ending, progress)| format!("{} {progress}; ", ending.name()));
        let line = format!("{}{waiting} waiting", String::from_iter(parts));
        if io::stderr().is_terminal() {
            self.is_shown = true;
            eprint!("\r{line:.79}\x1b[K");
        } else if self.logged.elapsed() > LOG_INTERVAL {
            self.logged = Instant::now();
            eprintln!("{line}");
        }
    }

    fn clear(&mut self) {
        if std::mem::take(&mut self.is_shown) {
            eprint!("\r\x1b[K");
        }
    }
}
