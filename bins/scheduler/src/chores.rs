//! The subcommands. They need only the database, and each migrates it first.

use std::process::ExitCode;

use anyhow::{Context, Result};
use baton_config::{DatabaseSettings, UserSettings, command};
use baton_user::roster::{self, NewUser, Role};
use baton_user::token::{self, NewToken};
use baton_user::{User, password};
use clap::{ArgMatches, Command, FromArgMatches, Parser};
use sqlx::PgPool;

/// Bring the database's schema up to date, and exit
#[derive(Parser)]
#[command(name = "migrate")]
struct Migrate {
    #[command(flatten)]
    database: DatabaseSettings,
}

/// Add a user, and print a link for setting their password and then an API token
#[derive(Parser)]
#[command(name = "add")]
struct AddUser {
    /// Let them manage users, providers and Work
    #[arg(long)]
    admin: bool,
    #[command(flatten)]
    user: UserSettings,
}

/// Print a new link for setting a user's password
#[derive(Parser)]
#[command(name = "link")]
struct LinkUser {
    #[command(flatten)]
    user: UserSettings,
}

pub fn commands() -> [Command; 2] {
    let user = Command::new("user").about("Manage users").subcommand_required(true).arg_required_else_help(true);
    [command::<Migrate>(), user.subcommands([command::<AddUser>(), command::<LinkUser>()])]
}

pub fn run(name: &str, matches: &ArgMatches) -> ExitCode {
    let (name, matches) = matches.subcommand().unwrap_or((name, matches));
    let chore = async {
        match name {
            "add" => add_user(AddUser::from_arg_matches(matches)?).await,
            "link" => link_user(LinkUser::from_arg_matches(matches)?).await,
            _ => open(&Migrate::from_arg_matches(matches)?.database).await.map(drop),
        }
    };
    baton_service::run(tokio::runtime::Builder::new_current_thread(), async |stop| {
        stop.run_until_cancelled(chore).await.context("interrupted")?
    })
}

async fn add_user(AddUser { admin, user: settings }: AddUser) -> Result<()> {
    let db = open(&settings.database).await?;
    let role = if admin { Role::Admin } else { Role::User };
    let user = roster::add(&db, NewUser { username: settings.name.clone(), role, ..NewUser::default() }).await?;
    let issued = token::create(&db, &user, NewToken { name: "First token".into(), ..NewToken::default() }).await?;
    print_link(&db, &user, &settings).await?;
    println!("Their API token, which is shown only now:\n{}", issued.token);
    Ok(())
}

async fn link_user(LinkUser { user: settings }: LinkUser) -> Result<()> {
    let db = open(&settings.database).await?;
    print_link(&db, &roster::named(&db, &settings.name).await?, &settings).await
}

async fn print_link(db: &PgPool, user: &User, settings: &UserSettings) -> Result<()> {
    let link = password::link(db, user.id, settings.public_url.as_ref()).await?;
    println!("{} can set a password, once, at:\n{}", user.username, link.url);
    Ok(())
}

async fn open(settings: &DatabaseSettings) -> Result<PgPool> {
    let db = baton_database::connect(settings).await?;
    baton_database::migrate(&db).await?;
    Ok(db)
}
