//! The five bundled games, their menu, and what they share.

mod arcade;
pub mod ball;
pub mod breakout;
pub mod menu;
pub mod runner;
pub mod sokoban;
pub mod stars;
#[cfg(test)]
mod tests;
