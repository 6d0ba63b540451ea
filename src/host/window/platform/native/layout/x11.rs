//! The keyboard layout of the X server, or of XWayland.

use std::error::Error;

use x11rb::protocol::xkb::{ConnectionExt, ID, KeySymMap, MapPart, VMod};
use xkeysym::Keysym;

/// X's key codes are Linux's scan codes plus this.
const KEY_CODE_OFFSET: u32 = 8;

/// What each scan code types without modifiers, in the layout that is active.
pub(super) fn read_layout() -> Result<Vec<(u32, char)>, Box<dyn Error>> {
    let (server, _) = x11rb::connect(None)?;
    server.xkb_use_extension(1, 0)?.reply()?;
    let keyboard = ID::USE_CORE_KBD.into();
    let group = u8::from(server.xkb_get_state(keyboard)?.reply()?.group);
    // All of the keys' symbols, and no range of anything else.
    let (full, partial, mods) = (MapPart::KEY_SYMS, MapPart::default(), VMod::default());
    let map = server.xkb_get_map(keyboard, full, partial, 0, 0, 0, 0, 0, 0, 0, 0, mods, 0, 0, 0, 0, 0, 0)?;
    let map = map.reply()?;

    let codes = u32::from(map.first_key_sym).saturating_sub(KEY_CODE_OFFSET)..;
    let keys = codes.zip(map.map.syms_rtrn.unwrap_or_default());
    Ok(keys.filter_map(|(code, key)| Some((code, character(&key, group)?))).collect())
}

fn character(key: &KeySymMap, group: u8) -> Option<char> {
    let group = group.checked_rem(key.group_info & 0xf)?;
    match Keysym::new(*key.syms.get(usize::from(group) * usize::from(key.width))?) {
        Keysym::dead_grave => Some('`'),
        Keysym::dead_acute => Some('´'),
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_tilde => Some('~'),
        Keysym::dead_diaeresis => Some('¨'),
        symbol => symbol.key_char(),
    }
}
