//! Embeds the page: each file of `web/src`, plain and compressed, in a table sorted by path.

use flate2::Compression;
use flate2::write::GzEncoder;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

const PUBLIC: &str = "web/src";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={PUBLIC}");
    let mut files = Vec::new();
    list(Path::new(PUBLIC), "", &mut files)?;
    files.sort();

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let mut table = String::from("&[\n");
    for (index, (path, file)) in files.iter().enumerate() {
        let content_type = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            // Such as an editor's backup.
            _ => continue,
        };
        let mut text = fs::read_to_string(file)?;
        if path.ends_with(".js") || path.ends_with(".css") {
            text = without_comments(&text);
        }
        let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
        gzip.write_all(text.as_bytes())?;
        let gzip_file = out.join(format!("{index}.gz"));
        fs::write(&gzip_file, gzip.finish()?)?;

        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        let etag = format!("W/\"{:x}\"", hasher.finish());
        table += &format!(
            "File {{ path: {path:?}, content_type: {content_type:?}, etag: {etag:?}, \
             text: {text:?}, gzip: include_bytes!({gzip_file:?}) }},\n"
        );
    }
    fs::write(out.join("files.rs"), table + "]")
}

/// Adds each file under `folder`, with its path on the web.
fn list(folder: &Path, prefix: &str, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = format!("{prefix}/{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            list(&entry.path(), &path, files)?;
        } else {
            files.push((path, entry.path()));
        }
    }
    Ok(())
}

/// Drops indentation and comments that start a line. The types are in those, and are a third of
/// what a phone would fetch.
fn without_comments(source: &str) -> String {
    let mut code = String::new();
    let mut is_in_comment = false;
    for mut line in source.lines().map(str::trim) {
        if is_in_comment || line.starts_with("/*") {
            let rest = line.split_once("*/").map(|(_, rest)| rest.trim_start());
            is_in_comment = rest.is_none();
            line = rest.unwrap_or("");
        }
        if !line.is_empty() && !line.starts_with("//") {
            code += line;
            code.push('\n');
        }
    }
    code
}
