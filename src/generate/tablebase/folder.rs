//! A folder with a table file for each table. Each is a tablebase of that table alone.

use core::ops::ControlFlow;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{boxed::Box, format, fs, println, process, string::String, string::ToString};

use super::extent::{self, Extent};
use super::lineage::Lineages;
use super::maker::TablebaseMaker;
use super::making::Shelf;
use super::packed::{PackedMember, PackedTablebase};
use crate::generate::{Error, Progress, out_dir::out_dir};
use crate::{Indexed, Tablebase, file::TableFile, name::Name, table::member::Origin};

impl<G: Indexed + Sync, F: FnMut(Progress) -> ControlFlow<()>> TablebaseMaker<G, F> {
    /// Has [`make`](Self::make) save each table as soon as it is done, as `NAME.wintable` in this folder.
    /// Needs the `file` feature too.
    ///
    /// It keeps a file that is right at every position, so it can be stopped and run again. To find that
    /// out it solves the table, but trains nothing. Delete a file to have it trained anew.
    pub fn folder(mut self, path: impl AsRef<Path>) -> Self {
        self.options.shelf = Some(Box::new(Folder(path.as_ref().into())));
        self
    }

    /// Reads just these `tables` from the files in a `folder`, without solving. Needs the `file`
    /// feature too. It heeds [`guides`](Self::guides), and no other setting.
    ///
    /// In a build script, [emit](PackedTablebase::emit) the result. Cargo runs the script again when one
    /// of the files changes.
    ///
    /// # Errors
    ///
    /// If a file is missing or damaged, lacks a guide that is wanted, or was made under other rules,
    /// another index or other facts, as far as a sample of it and of each table that it leads to can tell.
    pub fn load(
        self,
        folder: impl AsRef<Path>,
        tables: impl IntoIterator<Item = u32>,
    ) -> Result<PackedTablebase, Error> {
        let folder = Folder(folder.as_ref().into());
        let mut members = BTreeMap::new();
        let mut lineages = Lineages::default();
        for table in tables {
            let name = extent::name(&self.game, table)?;
            let path = folder.file(name);
            if out_dir().is_some() {
                println!("cargo:rerun-if-changed={}", path.display());
            }
            let member = folder
                .read(table, name)
                .and_then(|member| self.as_wanted(member, lineages.origin(&self.game, table)));
            members.insert(table, member.map_err(|detail| Error::Load { path, detail })?);
        }
        Ok(PackedTablebase::new(&members))
    }

    fn as_wanted(&self, member: PackedMember, origin: Origin) -> Result<PackedMember, String> {
        if member.view().origin() != origin {
            Err("it was made under other rules, another index or other facts: make it again".into())
        } else if !self.options.with_guides {
            Ok(member.without_guide())
        } else if member.view().lines().is_none() {
            Err("it has no guide: make it again, or load it with `guides(false)`".into())
        } else {
            Ok(member)
        }
    }
}

struct Folder(PathBuf);

impl Folder {
    fn file(&self, name: Name) -> PathBuf {
        self.0.join(format!("{name}.wintable"))
    }

    /// A new path, for a file to be written before it is renamed. No table's name has a `~`.
    fn draft(&self) -> PathBuf {
        static DRAFTS: AtomicU32 = AtomicU32::new(0);
        self.0.join(format!("~{}-{}.draft", process::id(), DRAFTS.fetch_add(1, Ordering::Relaxed)))
    }

    /// The error says why the file is of no use.
    fn read(&self, table: u32, name: Name) -> Result<PackedMember, String> {
        let file = fs::read(self.file(name)).map_err(|cause| cause.to_string())?;
        let base = Tablebase::from_file(&file, name.as_str()).map_err(|cause| cause.to_string())?;
        let member =
            base.member(table).ok_or(format!("it lacks the table with the number {table}"))?;
        Ok(PackedMember::of(name, &member))
    }

    /// Whatever stops it, the file at `path` is the old one or the new.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let draft = self.draft();
        let mut file = fs::File::create(&draft)?;
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        let renamed = written.and_then(|()| fs::rename(&draft, path));
        renamed.inspect_err(|_| _ = fs::remove_file(&draft))
    }
}

impl Shelf for Folder {
    fn prepare(&self) -> Result<(), Error> {
        let draft = self.draft();
        fs::create_dir_all(&self.0)
            .and_then(|()| fs::write(&draft, [0]))
            .and_then(|()| fs::remove_file(&draft))
            .map_err(|cause| Error::Write { path: self.0.clone(), cause })
    }

    fn get(&self, extent: &Extent) -> Option<PackedMember> {
        self.read(extent.table, extent.name).ok()
    }

    fn put(&self, table: u32, member: &PackedMember) -> Result<(), Error> {
        let packed = PackedTablebase::new(&BTreeMap::from([(table, member.clone())]));
        let file = TableFile::new(member.name.as_str(), packed.table()).expect("the name is valid");
        let path = self.file(member.name);
        self.replace(&path, &file.to_vec()).map_err(|cause| Error::Write { path, cause })
    }
}
