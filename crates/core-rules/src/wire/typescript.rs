//! The page's types are generated from the wire messages. This keeps the file in step with them.

use super::{ClientMessage, ServerMessage};
use std::collections::BTreeMap;
use std::{env, fs};
use ts_rs::{Config, TS, TypeVisitor};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../server/web/wire.d.ts");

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
    declarations.visit::<ServerMessage>();
    let mut types = String::from("// Generated from the wire messages by `make web-types`.\n");
    for declaration in declarations.0.values() {
        types += &format!("\nexport {declaration}\n");
    }
    if env::var_os("UPDATE_WEB_TYPES").is_some() {
        fs::write(PATH, &types).unwrap();
    }
    let written = fs::read_to_string(PATH).unwrap();
    assert!(written.lines().eq(types.lines()), "run `make web-types`");
}
