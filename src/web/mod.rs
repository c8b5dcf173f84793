//! The page.
pub(crate) fn serve(_: u16, _: Option<f64>, _: Option<usize>, _: &mut dyn std::io::Write) -> Result<(), crate::Error> {
    Ok(())
}
