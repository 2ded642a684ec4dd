//! A table that is kept up to date by its events must be the one that the server would send. The
//! transcripts are the real server's, and the page's tests read the same ones.

use core_rules::wire::{ServerMessage, TableView};
use serde::Deserialize;
use std::fs;

#[derive(Deserialize)]
#[serde(untagged)]
enum Line {
    Fresh { fresh: TableView },
    Message(ServerMessage),
}

#[test]
fn events_lead_to_the_table_that_the_server_gives_afresh() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/transcripts")).unwrap();
    let paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    assert_eq!(paths.len(), 5);
    for path in paths {
        let mut table: Option<TableView> = None;
        for (number, line) in (1..).zip(fs::read_to_string(&path).unwrap().lines()) {
            match serde_json::from_str(line).unwrap() {
                Line::Message(ServerMessage::Table(whole)) => table = Some(whole),
                Line::Message(event) => table.as_mut().unwrap().apply(&event),
                Line::Fresh { fresh } => {
                    assert_eq!(table, Some(fresh), "{}:{number}", path.display());
                }
            }
        }
    }
}
