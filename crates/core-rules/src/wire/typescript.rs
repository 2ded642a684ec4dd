//! The page's types and limits are generated from the Rust ones. This keeps them in step.

use super::{ClientMessage, Envelope, ServerMessage};
use crate::{Code, Refusal, limits};
use std::collections::BTreeMap;
use std::{env, fs};
use ts_rs::{Config, TS, TypeVisitor};

const WEB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../server/web");

struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some()
            && self.0.insert(T::ident(&config), T::decl(&config)).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_wire() {
    let mut declarations = Declarations(BTreeMap::new());
    declarations.visit::<ClientMessage>();
    declarations.visit::<Envelope>();
    declarations.visit::<ServerMessage>();
    declarations.visit::<Refusal>();
    declarations.visit::<Code>();
    let mut types = String::from("// Generated from the wire messages by `make web-types`.\n");
    for declaration in declarations.0.values() {
        types += &format!("\nexport {declaration}\n");
    }
    check("wire.d.ts", &types);
}

#[test]
fn the_pages_limits_are_the_servers() {
    let mut module = String::from("// Generated from `limits.rs` by `make web-types`.\n\n");
    for (name, value) in limits::ALL {
        module += &format!("export const {name} = {value};\n");
    }
    check("src/limits.js", &module);
}

fn check(file: &str, expected: &str) {
    let path = format!("{WEB}/{file}");
    if env::var_os("UPDATE_WEB_TYPES").is_some() {
        fs::write(&path, expected).unwrap();
    }
    let written = fs::read_to_string(path).unwrap();
    assert!(written.lines().eq(expected.lines()), "run `make web-types`");
}
