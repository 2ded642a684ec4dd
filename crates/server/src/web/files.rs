//! The page, as `build.rs` embedded it. No request ever reaches the disk.

pub struct File {
    pub name: &'static str,
    pub content_type: &'static str,
    pub plain: &'static [u8],
    pub gzip: &'static [u8],
}

static FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Changes whenever any of the files does.
pub const VERSION: &str = include_str!(concat!(env!("OUT_DIR"), "/version.txt"));

/// The part of the Content-Security-Policy that allows the page's inline script and styles.
pub const INLINE_POLICY: &str = include_str!(concat!(env!("OUT_DIR"), "/policy.txt"));

/// A script, style sheet or catalogue. Its name changes with its content.
pub fn asset(path: &str) -> Option<&'static File> {
    let name = path.strip_prefix("/assets/").filter(|name| !name.ends_with(".html"))?;
    FILES.iter().find(|file| file.name == name)
}

/// The HTML of every screen in one language: that of a tag such as `pt-BR`, or else of `pt`.
pub fn page(language: &str) -> Option<&'static File> {
    let named = |code: &str| {
        FILES.iter().find(|file| {
            file.name.strip_suffix(".html").is_some_and(|stem| stem.eq_ignore_ascii_case(code))
        })
    };
    named(language).or_else(|| named(language.split_once('-')?.0))
}

/// Whether the page has a screen at this path. At any other it explains that the link is wrong.
pub fn is_screen(path: &str) -> bool {
    ["/", "/host"].contains(&path)
        || ["/join/", "/watch/", "/host/", "/class/"].iter().any(|start| path.starts_with(start))
}
