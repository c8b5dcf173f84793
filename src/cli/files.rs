//! Reading users' files, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use crate::message::say;
use crate::rules::Error;
use crate::text::decode;

/// The most bytes of a judge's input, a position or a param.
pub(super) const INPUT_BYTES: usize = 1 << 30;

/// What the system said, in the reader's language.
pub(crate) fn cause(error: &io::Error) -> String {
    say!(
        "system-error",
        kind = format!("{:?}", error.kind()),
        words = error
    )
}

fn read_from(name: &str, source: io::Result<impl Read>, most: usize) -> Result<String, Error> {
    let mut bytes = Vec::new();
    source
        .and_then(|source| source.take(most as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::new(say!("cannot-read", name, error = cause(&error))))?;
    if bytes.len() > most {
        return Err(Error::new(say!(
            "file-too-long",
            name,
            megabytes = most >> 20
        )));
    }
    decode(&bytes).map_err(|error| Error::new(say!("about", subject = name, text = error)))
}

pub(super) fn read(path: &Path, most: usize) -> Result<String, Error> {
    read_from(&path.display().to_string(), File::open(path), most)
}

pub(super) fn read_input() -> Result<String, Error> {
    read_from(&say!("standard-input"), Ok(io::stdin().lock()), INPUT_BYTES)
}

/// Lets long work be refused before it starts.
pub(super) fn check_folder(path: &Path) -> Result<(), Error> {
    match path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
    {
        Some(folder) => Err(Error::new(say!(
            "no-such-folder",
            path = path.display(),
            folder = folder.display()
        ))),
        None => Ok(()),
    }
}

/// `NUL` and `CON` have no metadata that tells them from a new file.
fn is_windows_device(path: &Path) -> bool {
    let is_device = |whole: PathBuf| whole.to_string_lossy().starts_with(r"\\.\");
    cfg!(windows) && std::path::absolute(path).is_ok_and(is_device)
}

/// Writes beside the file and renames, so that a failure leaves what was there.
pub(super) fn write(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let attempt = || {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(path).ok();
        if is_windows_device(path) || old.as_ref().is_some_and(|old| !old.is_file()) {
            let mut device = BufWriter::new(File::options().write(true).open(path)?);
            return contents(&mut device).and_then(|()| device.flush());
        }
        let folder = target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let mut draft = BufWriter::new(
            tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?,
        );
        contents(&mut draft)?;
        let draft = draft.into_inner().map_err(io::IntoInnerError::into_error)?;
        old.map_or(Ok(()), |old| {
            draft.as_file().set_permissions(old.permissions())
        })?;
        draft.as_file().sync_all()?;
        draft.persist(target).map(drop).map_err(|error| error.error)
    };
    check_folder(path)?;
    attempt().map_err(|error: io::Error| {
        Error::new(say!(
            "cannot-write",
            path = path.display(),
            error = cause(&error.kind().into())
        ))
    })
}

/// Writes a file under a folder, making the folders that it needs.
pub(super) fn write_under(folder: &Path, name: &str, contents: &str) -> Result<(), Error> {
    let path = folder.join(name);
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .map_err(|error| {
            Error::new(say!(
                "cannot-make-folder",
                error = cause(&error),
                folder = folder.display()
            ))
        })?;
    write(&path, |out| out.write_all(contents.as_bytes()))
}
