use super::progress::Progress;
use crate::base::Result;
use crate::game::Game;
use crate::host::Play;

/// Runs the ticks that wait for no clock, and counts them on the terminal.
pub(super) fn rush<G: Game>(play: &mut Play<G>) -> Result {
    let mut progress = Progress::on_terminal(play.rushed_ticks());
    while play.is_rushing() {
        play.rush_one_tick()?;
        progress.show(play.session.tick.count());
    }
    Ok(())
}
