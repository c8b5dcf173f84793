//! `sprague man`: one page, with a section for each command.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;

use super::arguments::Cli;

pub(super) fn write(out: &mut dyn Write) -> io::Result<()> {
    let page = Man::new(Cli::command());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    for command in Cli::command().get_subcommands() {
        let name = format!("sprague {}", command.get_name());
        let own = Man::new(command.clone().bin_name(&name).disable_help_flag(true));
        let mut text = Vec::new();
        own.render_synopsis_section(&mut text)?;
        text.extend(b".PP\n");
        own.render_description_section(&mut text)?;
        own.render_options_section(&mut text)?;
        writeln!(out, ".SH \"{}\"", name.to_uppercase())?;
        for line in String::from_utf8_lossy(&text)
            .lines()
            .filter(|line| !line.starts_with(".SH"))
        {
            writeln!(out, "{line}")?;
        }
    }
    page.render_options_section(out)?;
    page.render_extra_section(out)?;
    page.render_version_section(out)
}
