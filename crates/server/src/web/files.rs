//! The page, as `build.rs` embedded it. No request ever reaches the disk.

pub struct File {
    pub path: &'static str,
    pub content_type: &'static str,
    pub etag: &'static str,
    pub text: &'static str,
    pub gzip: &'static [u8],
}

static FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The file to answer with, and whether the path is a real one. Every screen is `index.html`,
/// and so is the one that explains a wrong link.
pub fn find(path: &str) -> (&'static File, bool) {
    if let Some(file) = at(path) {
        return (file, true);
    }
    let is_screen = ["/", "/host", "/host/"].contains(&path)
        || ["/join/", "/watch/"].iter().any(|start| path.starts_with(start));
    (at("/index.html").expect("the page has an index.html"), is_screen)
}

fn at(path: &str) -> Option<&'static File> {
    FILES.binary_search_by_key(&path, |file| file.path).ok().map(|index| &FILES[index])
}
