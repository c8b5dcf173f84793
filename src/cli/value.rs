//! `sprague value`.

use std::io::Write;
use std::path::Path;

use super::arguments::Value;
use super::context::{self, Context};
use super::mixed::{self, Games};
use super::{Done, Status, Trouble, files, remark};
use crate::api::{Operations, Picture, Session, Valued};
use crate::message::say;
use crate::rules::Error;

fn picture_of(path: &Path) -> Result<Picture, Error> {
    files::check_folder(path)?;
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    match ending.to_lowercase().as_str() {
        "png" => Ok(Picture::Png),
        "svg" => Ok(Picture::Svg),
        _ => Err(Error::new(say!(
            "thermograph-needs-picture",
            path = path.display()
        ))),
    }
}

/// A negative number arrives with a space before it.
fn trimmed(text: &Option<String>) -> Option<String> {
    text.as_deref().map(|text| text.trim().to_owned())
}

fn valued(arguments: &Value, context: &Context) -> Result<Valued, Trouble> {
    let operations = Operations {
        cool: trimmed(&arguments.cool),
        heat: trimmed(&arguments.heat),
        compare: trimmed(&arguments.compare),
        by: arguments.by,
    };
    if let Some(text) = trimmed(&arguments.of) {
        let common = &context.common;
        if common.misere || common.rules.is_some() || !common.params.is_empty() {
            return Err(Error::new(say!("expression-has-no-game")).into());
        }
        let text = if text == "-" {
            files::read_input()?
        } else {
            text
        };
        return Ok(Valued::of_expression(
            &text,
            &operations,
            &context.budget(),
        )?);
    }
    match mixed::games(&arguments.words, &arguments.plus, context)? {
        Games::Several(mut sum) => Ok(Valued::of_mixed(&mut sum, &operations, &context.budget())?),
        Games::One(game, words) => {
            let sum = context::sum(&game, words)?;
            let mut session = Session::new(&game);
            let valued = session.value(&sum, &operations, &context.budget());
            context.settle();
            if context.common.verbose {
                session.methods().iter().for_each(remark);
            }
            // Freeing a large search takes longer than leaving it to the end of the process.
            std::mem::forget(session);
            Ok(valued?)
        }
    }
}

pub(super) fn run(arguments: &Value, context: &Context, out: &mut dyn Write) -> Done {
    let picture = arguments.output.as_deref().map(picture_of).transpose()?;
    let valued = valued(arguments, context)?;
    context.settle();
    if let Some((path, picture)) = arguments.output.as_deref().zip(picture) {
        let value = valued
            .value()
            .ok_or_else(|| Error::new(say!("genus-has-no-thermograph")))?;
        let bytes = picture.of_thermograph(value, valued.basis())?;
        context.catch_interrupts();
        files::write(path, |file| file.write_all(&bytes))?;
    }
    match context.common.json {
        true => writeln!(out, "{}", serde_json::json!(valued))?,
        false => out.write_all(valued.text().as_bytes())?,
    }
    Ok(Status::Answered)
}
