//! The file in which a long table is saved on the way.
//!
//! It has a line with its format and version, a line of JSON, the bytes of the table, and a checksum of all that.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

use super::{cause, files, remark};
use crate::exact::{Heading, Keeper, Misfit, News, Snapshot};
use crate::message::{messages, say};
use crate::rules::{Error, Game};
use crate::solver::Player;

const FORMAT: &str = "sprague checkpoint ";
const VERSION: &str = "1";

messages! {
    /// Why a file is not resumed from.
    enum Unusable {
        Foreign,
        OtherVersion { version: String },
        Damaged,
        OtherGame,
        Unfit { misfit: Misfit },
    }
}

#[derive(Serialize, Deserialize)]
struct Header {
    /// A hash of the rules, the params and the mover.
    rules: String,
    table: Heading,
}

pub(super) struct Checkpoint {
    path: PathBuf,
    rules: String,
    interval: Duration,
    earlier: Option<Snapshot<'static>>,
}

fn hash_of_rules(game: &Game, mover: Player) -> String {
    let mover = game.rules().partisan.then_some(mover == Player::Left);
    let params = Vec::from_iter(game.params().map(|(_, value)| value.to_string()));
    let all = serde_json::json!([game.words(), params, mover]);
    format!("{:032x}", XxHash3_128::oneshot(all.to_string().as_bytes()))
}

fn first_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    Some((&bytes[..end], &bytes[end + 1..]))
}

fn read(mut file: Vec<u8>, rules: &str) -> Result<Snapshot<'static>, Unusable> {
    let rest = file.strip_prefix(FORMAT.as_bytes());
    let (version, rest) = first_line(rest.ok_or(Unusable::Foreign)?).ok_or(Unusable::Damaged)?;
    if version != VERSION.as_bytes() {
        let version = str::from_utf8(version).ok();
        let version = version.filter(|own| own.parse::<u32>().is_ok());
        let version = version.ok_or(Unusable::Damaged)?.to_owned();
        return Err(Unusable::OtherVersion { version });
    }
    let (header, rest) = first_line(rest).ok_or(Unusable::Damaged)?;
    let (table, checksum) = rest.split_last_chunk().ok_or(Unusable::Damaged)?;
    let end = file.len() - checksum.len();
    if XxHash3_128::oneshot(&file[..end]) != u128::from_le_bytes(*checksum) {
        return Err(Unusable::Damaged);
    }
    let header: Header = serde_json::from_slice(header).map_err(|_| Unusable::Damaged)?;
    if header.rules != rules {
        return Err(Unusable::OtherGame);
    }
    let start = end - table.len();
    file.truncate(end);
    file.drain(..start);
    Ok(Snapshot {
        heading: header.table,
        bytes: file.into(),
    })
}

fn refused(path: &Path, reason: Unusable) -> Error {
    let path = path.display();
    Error::new(say!("cannot-resume", path, reason)).help(say!("name-another-checkpoint"))
}

impl Checkpoint {
    /// Reads what the file holds, if it is there and not empty.
    pub(super) fn open(
        path: &Path,
        game: &Game,
        mover: Player,
        interval: Duration,
    ) -> Result<Checkpoint, Error> {
        files::check_folder(path)?;
        let rules = hash_of_rules(game, mover);
        let file = match std::fs::metadata(path).map(|own| own.is_file()) {
            Ok(true) => std::fs::read(path).map_err(|error| {
                let name = path.display();
                Error::new(say!("cannot-read", name, error = cause(&error)))
            })?,
            Ok(false) => return Err(refused(path, Unusable::Foreign)),
            Err(_) => Vec::new(),
        };
        let earlier = (!file.is_empty()).then(|| read(file, &rules)).transpose();
        Ok(Checkpoint {
            earlier: earlier.map_err(|reason| refused(path, reason))?,
            path: path.to_owned(),
            rules,
            interval,
        })
    }

    fn write(&self, snapshot: &Snapshot<'_>, out: &mut dyn Write) -> io::Result<()> {
        let header = serde_json::to_string(&Header {
            rules: self.rules.clone(),
            table: snapshot.heading.clone(),
        })?;
        let lines = format!("{FORMAT}{VERSION}\n{header}\n");
        let mut checksum = XxHash3_128::new();
        for piece in [lines.as_bytes(), &snapshot.bytes] {
            checksum.write(piece);
            out.write_all(piece)?;
        }
        out.write_all(&checksum.finish_128().to_le_bytes())
    }
}

impl Keeper for Checkpoint {
    fn interval(&self) -> Duration {
        self.interval
    }

    fn take_earlier(&mut self) -> Option<Snapshot<'static>> {
        self.earlier.take()
    }

    fn keep(&mut self, snapshot: &Snapshot<'_>) -> Result<(), Error> {
        files::write(&self.path, |out| self.write(snapshot, out))
    }

    fn refusal(&self, misfit: Misfit) -> Error {
        refused(&self.path, Unusable::Unfit { misfit })
    }

    fn hear(&mut self, news: News) {
        let path = self.path.display();
        remark(match news {
            News::Unkept => say!("table-not-kept"),
            News::Resumed => say!("table-resumed", path),
            News::Stopped => say!("table-kept", path),
        });
    }
}
