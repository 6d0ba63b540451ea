//! Images, sprite sheets and what is built on them.
