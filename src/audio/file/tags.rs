//! The titles and cover pictures that music libraries put around a file of any format.

const ID3V1_LENGTH: usize = 128;

/// The length of an ID3v2 tag's header, and of its footer if it has one.
const ID3V2_HEADER: usize = 10;

/// The length of an APE tag's footer, and of its header if it has one.
const APE_FOOTER: usize = 32;

/// The file after its ID3v2 tags, and after any zeros that pad them.
pub(super) fn without_leading(mut bytes: &[u8]) -> &[u8] {
    while let Some(&[b'I', b'D', b'3', _, _, flags, ref size @ ..]) = bytes.first_chunk::<ID3V2_HEADER>() {
        let footer = if flags & 0x10 == 0 { 0 } else { ID3V2_HEADER };
        let rest = bytes.get(ID3V2_HEADER + id3v2_size(size) + footer..).unwrap_or_default();
        bytes = &rest[rest.iter().take_while(|&&byte| byte == 0).count()..];
    }
    bytes
}

/// The file before the ID3 and APE tags at its end.
pub(super) fn without_trailing(mut bytes: &[u8]) -> &[u8] {
    while let Some(end) = last_tag_length(bytes).and_then(|length| bytes.len().checked_sub(length)) {
        bytes = &bytes[..end];
    }
    bytes
}

fn last_tag_length(bytes: &[u8]) -> Option<usize> {
    if let Some(footer) = bytes.last_chunk::<APE_FOOTER>().filter(|footer| footer.starts_with(b"APETAGEX")) {
        let with_footer = u32::from_le_bytes(*footer[12..].first_chunk()?) as usize;
        let header = if footer[23] & 0x80 == 0 { 0 } else { APE_FOOTER };
        return with_footer.max(APE_FOOTER).checked_add(header);
    }
    if let Some([b'3', b'D', b'I', 4, _, _, size @ ..]) = bytes.last_chunk::<ID3V2_HEADER>() {
        return Some(id3v2_size(size) + 2 * ID3V2_HEADER);
    }
    bytes.last_chunk::<ID3V1_LENGTH>()?.starts_with(b"TAG").then_some(ID3V1_LENGTH)
}

/// The length of a tag's content, which is written with seven bits per byte.
fn id3v2_size(bytes: &[u8; 4]) -> usize {
    bytes.iter().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7f))
}
