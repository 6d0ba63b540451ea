//! Serves a folder to browsers on this machine, for trying a game out.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::time::Duration;

use keyblit::{Error, Files, Result};

use super::site::stays_inside;

/// A browser keeps saves by port, so the same one is tried first each time.
const USUAL_PORT: u16 = 8000;

const MAX_REQUEST_BYTES: u64 = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(30);

pub fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => {
            bind(port).map_err(|error| Error::from(error).context(format_args!("cannot use port {port}")))
        }
        None => Ok(bind(USUAL_PORT).or_else(|_| bind(0))?),
    }
}

/// Never returns. Browsers open connections before they need them, so each gets a thread.
pub fn serve(listener: &TcpListener, folder: &Path) {
    std::thread::scope(|scope| {
        for connection in listener.incoming().flatten() {
            // A browser that hangs up is no news.
            scope.spawn(move || answer(&connection, folder).ok());
        }
    });
}

fn answer(mut connection: &TcpStream, folder: &Path) -> io::Result<()> {
    connection.set_read_timeout(Some(PATIENCE))?;
    let lines = BufReader::new(connection.take(MAX_REQUEST_BYTES)).lines().map_while(io::Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let Some(request) = head.first() else { return Ok(()) };

    let (method, rest) = request.split_once(' ').unwrap_or_default();
    let path = path_of(rest.split([' ', '?']).next().unwrap_or_default());
    let file = path.and_then(|path| Some((Files::disk().read(folder.join(&path)).ok()?, media_type(&path))));
    let (status, (body, media_type)) = match (method, file) {
        ("GET" | "HEAD", Some(file)) => ("200 OK", file),
        ("GET" | "HEAD", None) => ("404 Not Found", Default::default()),
        _ => ("501 Not Implemented", Default::default()),
    };
    let headers =
        format!("Content-Type: {media_type}\r\nContent-Length: {}\r\nCache-Control: no-store", body.len());
    connection
        .write_all(format!("HTTP/1.1 {status}\r\n{headers}\r\nConnection: close\r\n\r\n").as_bytes())?;
    connection.write_all(if method == "HEAD" { &[] } else { &body })
}

/// The file that an address like `/assets/a%20b.png` means, unless it is hidden or outside the folder.
fn path_of(address: &str) -> Option<String> {
    let mut pieces = address.strip_prefix('/')?.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    let mut path = String::from_utf8(bytes).ok()?;
    if address.ends_with('/') {
        path.push_str("index.html");
    }
    let is_hidden = path.split(['/', '\\']).any(|name| name.starts_with('.'));
    (stays_inside(&path) && !is_hidden).then_some(path)
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_leads_only_into_the_folder() {
        assert_eq!(path_of("/").as_deref(), Some("index.html"));
        assert_eq!(path_of("/assets/%C3%A9%20b.png").as_deref(), Some("assets/é b.png"));
        for address in ["/../a", "/%2e%2e/a", "//a", "/%2Fa", "/.git/config", "/%", "/%ff", "a", ""] {
            assert_eq!(path_of(address), None, "{address}");
        }
    }
}
