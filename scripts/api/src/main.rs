//! Prints what users of a crate can rely on, one fact per line, so that a break is a line that goes missing.
//! Usage: `cargo metadata --no-deps | list-api RUSTDOC_JSON`

use std::collections::BTreeSet;
use std::error::Error;
use std::{env, fs, io};

use public_api::tokens::Token;
use public_api::{Builder, PublicItem};
use serde_json::Value;

/// Dependencies whose types are public, so that another major version is a break.
const PUBLIC_DEPENDENCIES: [&str; 1] = ["glam"];

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("name rustdoc's JSON file")?;
    let docs: Value = serde_json::from_str(&fs::read_to_string(&path)?)?;
    let metadata: Value = serde_json::from_reader(io::stdin())?;

    let mut lines = BTreeSet::from_iter(package_facts(&metadata["packages"][0]));
    for item in Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?.items() {
        lines.extend(Some(item.to_string()).filter(|line| is_promise(line)));
        lines.extend(closed_set(item, &docs["index"]));
    }
    for line in lines {
        println!("{line}");
    }
    Ok(())
}

fn is_promise(line: &str) -> bool {
    // The manual's modules exist only in the documentation.
    let Some(header) = line.strip_prefix("impl") else { return !line.starts_with("pub mod keyblit::manual") };
    let is_lacking = header.contains(" !");
    let is_unstable = header.contains("::Freeze for ") || header.contains("::UnsafeUnpin for ");
    // A plain `impl` block only groups functions, which have lines of their own.
    let is_plain = !header.contains(" for ") && !header.contains(": ");
    !(is_lacking || is_unstable || is_plain)
}

/// The members that users must name in full, so that one more is a break too.
fn closed_set(item: &PublicItem, index: &Value) -> Option<String> {
    let entry = |id: &Value| &index[id.to_string()];
    let own = entry(&item.id().0.into());
    let (kind, inner) = own["inner"].as_object()?.iter().next()?;
    let is_open = list(&own["attrs"]).any(|attribute| attribute == "non_exhaustive");
    let fields = [&inner["kind"]["plain"], &inner["kind"]["struct"]].into_iter().find(|it| it.is_object());
    let (verb, members) = match (kind.as_str(), fields) {
        ("trait", _) if inner["is_dyn_compatible"] == true => ("works as dyn and requires", &inner["items"]),
        ("trait", _) => ("requires", &inner["items"]),
        ("enum", _) if !is_open => ("has only the variants", &inner["variants"]),
        ("struct" | "variant", Some(fields)) if !is_open && fields["has_stripped_fields"] == false => {
            ("has only the fields", &fields["fields"])
        }
        ("struct", None) if !is_open && inner["kind"] == "unit" => ("has only the fields", &Value::Null),
        _ => return None,
    };
    let names = list(members).map(entry).filter(|member| !has_default(member)).map(|it| text(&it["name"]));
    let from_crate = item.tokens().map(Token::text).skip_while(|&token| token != "keyblit");
    let path: String =
        from_crate.take_while(|token| !token.starts_with([' ', '<']) && *token != ":").collect();
    Some(format!("{kind} {path} {verb} {:?}", BTreeSet::from_iter(names)))
}

fn has_default(member: &Value) -> bool {
    let inner = &member["inner"];
    inner["function"]["has_body"] == true || !inner["assoc_const"]["value"].is_null()
}

fn package_facts(package: &Value) -> Vec<String> {
    let mut facts = Vec::new();
    for (feature, parts) in package["features"].as_object().into_iter().flatten() {
        facts.push(format!("feature {feature}"));
        let own_features = list(parts).map(text).filter(|part| !part.contains([':', '/']));
        facts.extend(own_features.map(|part| format!("feature {feature} turns on {part}")));
    }
    for dependency in list(&package["dependencies"]) {
        let name = text(&dependency["name"]);
        if PUBLIC_DEPENDENCIES.contains(&name) {
            facts.push(format!("dependency {name} {}", text(&dependency["req"])));
        }
    }
    facts
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().expect("the field holds a string")
}
