//! Embeds the page: each file of `web/bundle`, plain and compressed.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let bundle = env::current_dir()?.join("web/bundle");
    println!("cargo::rerun-if-changed=web/bundle");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));

    let mut names = Vec::new();
    for entry in fs::read_dir(&bundle)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();

    let mut table = String::from("&[\n");
    for name in names {
        let content_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css",
            Some("js") => "text/javascript",
            Some("json") => "application/json",
            _ => continue,
        };
        let (plain, gzip) = (bundle.join(&name), bundle.join(format!("{name}.gz")));
        table += &format!(
            "File {{ name: {name:?}, content_type: {content_type:?}, \
             plain: include_bytes!({plain:?}), gzip: include_bytes!({gzip:?}) }},\n"
        );
    }
    fs::write(out.join("files.rs"), table + "]")?;

    for name in ["version.txt", "policy.txt"] {
        fs::copy(bundle.join(name), out.join(name))?;
    }
    Ok(())
}
