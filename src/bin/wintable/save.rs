//! Writing to a path that the user named.
//!
//! Crates for atomic writes replace a symbolic link itself, and give up an owner that they can't set.

use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind, Write},
    path::{self, Path, PathBuf},
};

use crate::error::Error;

/// More links in a row than any system follows.
const MAX_LINKS: usize = 64;

/// Replaces a file with `bytes`, or adds them to a stream. `-` is `out`, the standard output.
pub fn save(path: &Path, bytes: &[u8], out: &mut impl Write) -> Result<(), Error> {
    let written = match Target::of(path) {
        Ok(Target::StandardOutput) => return Ok(out.write_all(bytes)?),
        Ok(Target::StandardError) => io::stderr().write_all(bytes),
        Ok(Target::Descriptor(path)) => append(&path, bytes),
        Ok(Target::Named(end)) => replace(path, &end, bytes),
        Err(cause) => Err(cause),
    };
    match written {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::writing(path, &cause)),
        _ => Ok(()),
    }
}

enum Target {
    // These two are not opened anew, so that whatever is written to them next comes after.
    StandardOutput,
    StandardError,
    /// An open file descriptor. It is appended to, since whoever opened it chose whether to truncate.
    Descriptor(PathBuf),
    /// Where the links end, which need not exist.
    Named(PathBuf),
}

impl Target {
    fn of(path: &Path) -> io::Result<Self> {
        if path.as_os_str() == "-" {
            return Ok(Self::StandardOutput);
        }
        // One link at a time, since `canonicalize` passes through descriptors and fails on a
        // dangling link.
        let mut path = path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let folder = path.parent().unwrap_or(&path);
            if let Some(descriptor) = Self::descriptor(folder, &path) {
                return Ok(descriptor);
            }
            match fs::read_link(&path) {
                Ok(next) => path = folder.join(next),
                Err(_) => return Ok(Self::Named(path)),
            }
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }

    fn descriptor(folder: &Path, path: &Path) -> Option<Self> {
        let folder = fs::canonicalize(folder).ok()?;
        let is_own = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"]
            .iter()
            .any(|own| fs::canonicalize(own).is_ok_and(|own| own == folder));
        match path.file_name()?.to_str()? {
            "1" if is_own => Some(Self::StandardOutput),
            "2" if is_own => Some(Self::StandardError),
            _ => (is_own || folder.starts_with("/proc") && folder.ends_with("fd"))
                .then(|| Self::Descriptor(path.into())),
        }
    }
}

fn append(descriptor: &Path, bytes: &[u8]) -> io::Result<()> {
    // Linux would reopen an input for writing. The link's own mode tells how it was opened.
    let link = fs::symlink_metadata(descriptor)?;
    if link.is_symlink() && link.permissions().readonly() {
        return Err(io::Error::other("it is open only for reading"));
    }
    File::options().append(true).open(descriptor)?.write_all(bytes)
}

/// Replaces `end`, where `path` leads. If that fails, a file that can be replaced stays as it was.
fn replace(path: &Path, end: &Path, bytes: &[u8]) -> io::Result<()> {
    // Asked of `path`, so that the system may refuse to follow a link.
    let old = match fs::metadata(path) {
        // A device or a pipe must be written to, not replaced.
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        // A rename would not ask whether the file itself may be written.
        Ok(old) => File::options().append(true).open(path).map(|_| Some(old))?,
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        Err(cause) => return Err(cause),
    };
    let folder = end.parent().unwrap_or(end);

    // Created like any new file, where the default would be readable by its owner alone.
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    new.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        if !give_to_owner(new.as_file(), &old)? {
            // Only writing in place keeps this owner. The copy has shown that there is room.
            new.close()?;
            return fs::write(path, bytes);
        }
        // After the owner, a change of which clears some bits.
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    new.persist(end)?;
    Ok(())
}

/// Whether `new` could be given the owner and group of `old`.
#[cfg(unix)]
fn give_to_owner(new: &File, old: &Metadata) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let now = new.metadata()?;
    Ok((now.uid(), now.gid()) == (old.uid(), old.gid())
        || fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
}

/// Here the standard library can neither read nor set an owner.
#[cfg(not(unix))]
fn give_to_owner(_: &File, _: &Metadata) -> io::Result<bool> {
    Ok(false)
}
