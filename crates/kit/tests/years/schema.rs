//! The schema and its page keep in step.

use std::collections::BTreeSet;

use super::*;

#[tokio::test]
async fn the_storage_page_says_what_bounds_each_table() {
    let stack = Stack::builder().only([Binary::Scheduler]).start().await;
    let page = std::fs::read_to_string(in_repository("docs/storage.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("PostgreSQL")).unwrap();
    let rows = section.lines().filter(|line| line.starts_with("| `")).map(|row| row.split('|').collect::<Vec<_>>());
    let bounded = rows.filter(|cells| !cells[3].trim().is_empty());
    let listed: BTreeSet<_> =
        bounded.flat_map(|cells| cells[1].split('`').skip(1).step_by(2)).map(String::from).collect();
    assert_eq!(listed, BTreeSet::from_iter(tables(&stack).await));
}

#[test]
fn the_migrations_are_numbered_without_gaps() {
    for (file, number) in entries(&in_repository("migrations")).iter().zip(1..) {
        assert!(name(file).starts_with(&format!("{number:04}_")), "{} should be number {number}", name(file));
    }
}
