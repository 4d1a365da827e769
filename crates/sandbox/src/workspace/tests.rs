//! The guards on a workspace's files, against a folder beside it that the test makes.

use std::fs;
use std::os::unix::fs::symlink;
use std::sync::atomic::{AtomicBool, Ordering};

use tempfile::TempDir;

use super::*;

fn beside_a_secret() -> (TempDir, Workspace) {
    let host = tempfile::tempdir().unwrap();
    fs::create_dir(host.path().join("outside")).unwrap();
    fs::write(host.path().join("outside/secret"), "hidden").unwrap();
    let workspace = Workspace::open(&host.path().join("workspace")).unwrap();
    (host, workspace)
}

#[tokio::test]
async fn no_name_or_link_leads_out() {
    let (host, workspace) = beside_a_secret();
    let secret = host.path().join("outside/secret");
    symlink(&secret, workspace.path().join("absolute")).unwrap();
    symlink("../outside", workspace.path().join("up")).unwrap();
    workspace.write("mine", "text".into(), u64::MAX).await.unwrap();

    for path in ["../outside/secret", "/workspace/../outside/secret", secret.to_str().unwrap(), "up/secret", "a\0"] {
        assert!(matches!(workspace.read(path).await, Err(Error::Invalid { .. })), "{path}");
        assert!(workspace.write(path, "changed".into(), u64::MAX).await.is_err(), "{path}");
        assert!(workspace.delete(path, true).await.is_err(), "{path}");
        assert!(workspace.rename(path, "taken").await.is_err(), "{path}");
        assert!(workspace.rename("mine", path).await.is_err(), "{path}");
    }
    assert_eq!(workspace.read("absolute").await.unwrap_err().to_string(), "path leads out of the workspace");
    assert!(workspace.list("up").await.is_err());
    assert!(workspace.search("", "hidden").await.unwrap().lines.is_empty());
    workspace.delete("up", true).await.unwrap();
    assert_eq!(fs::read_to_string(secret).unwrap(), "hidden");
}

#[tokio::test]
async fn a_folder_that_turns_into_a_link_gives_nothing_away() {
    let (_host, workspace) = beside_a_secret();
    workspace.write("real/secret", "mine".into(), u64::MAX).await.unwrap();
    symlink("../outside", workspace.path().join("link")).unwrap();
    let (root, done) = (workspace.path().to_owned(), Arc::new(AtomicBool::new(false)));
    let is_done = done.clone();
    let swapper = std::thread::spawn(move || {
        for name in ["real", "link"].iter().cycle().take_while(|_| !is_done.load(Ordering::Relaxed)) {
            fs::rename(root.join(name), root.join("either")).unwrap();
            fs::rename(root.join("either"), root.join(name)).unwrap();
        }
    });
    for _ in 0..2000 {
        assert_ne!(workspace.read("either/secret").await.ok().as_deref(), Some("hidden"));
    }
    done.store(true, Ordering::Relaxed);
    swapper.join().unwrap();
}

#[tokio::test]
async fn a_named_pipe_is_refused_rather_than_waited_for() {
    let (_host, workspace) = beside_a_secret();
    assert!(std::process::Command::new("mkfifo").arg(workspace.path().join("pipe")).status().unwrap().success());
    assert!(workspace.read("pipe").await.is_err());
    assert!(workspace.write("pipe", "text".into(), u64::MAX).await.is_err());
    assert!(workspace.list("pipe").await.is_err());
    assert!(workspace.search("", "text").await.unwrap().lines.is_empty());
}

#[tokio::test]
async fn a_full_workspace_can_shrink_but_not_grow() {
    let (_host, workspace) = beside_a_secret();
    workspace.write("a", "x".repeat(60_000), 100_000).await.unwrap();
    assert!(matches!(workspace.write("b", "x".repeat(60_000), 100_000).await, Err(Error::TooLarge(_))));
    workspace.write("a", "x".into(), 0).await.unwrap();
}

#[tokio::test]
async fn empty_files_and_their_folders_count_toward_the_cap() {
    let (_host, workspace) = beside_a_secret();
    let write = async |path: &str| workspace.write(path, String::new(), 10_000).await;
    assert!(matches!(write("a/b/c").await, Err(Error::TooLarge(_))));
    write("a/b").await.unwrap();
    assert!(matches!(write("c").await, Err(Error::TooLarge(_))));
    assert_eq!(write(&"a/".repeat(101)).await.unwrap_err().to_string(), "path must be at most 100 levels deep");
}

#[tokio::test]
async fn folders_are_deleted_however_deeply_they_are_nested() {
    let (host, workspace) = beside_a_secret();
    let nest = || {
        let mut dir = workspace.dir.try_clone().unwrap();
        for _ in 0..25_000 {
            dir.create_dir("d").unwrap();
            dir = dir.open_dir("d").unwrap();
        }
        symlink("../../outside", workspace.path().join("d/up")).unwrap();
    };
    nest();
    workspace.delete("d", true).await.unwrap();
    assert_eq!(workspace.size().await, 0);

    nest();
    for _repeat in 0..2 {
        Workspace::destroy(workspace.path()).await.unwrap();
    }
    assert!(!workspace.path().exists() && host.path().join("outside/secret").exists());
}
