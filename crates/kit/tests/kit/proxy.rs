//! The proxy breaks a link and mends it.

use std::time::Duration;

use baton_kit::{Listener, Port, Proxy};

#[tokio::test]
async fn a_link_can_be_cut_stalled_and_restored() {
    let port = Port::reserve();
    let proxy = Proxy::to(port.address());
    let _server = Listener::serve_on(port, axum::Router::new());
    let call = || baton_kit::http().get(format!("http://{}", proxy.address()));

    proxy.cut();
    assert!(!call().send().await.unwrap_err().is_timeout());
    proxy.stall();
    assert!(call().timeout(Duration::from_millis(200)).send().await.unwrap_err().is_timeout());
    proxy.restore();
    assert_eq!(call().send().await.unwrap().status(), 404);
}
