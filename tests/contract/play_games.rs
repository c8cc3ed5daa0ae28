//! Plays each game once through the client that openapi-generator has generated.

use openapi::apis::configuration::Configuration;
use openapi::apis::{boards_api, games_api, life_api, shells_api};
use openapi::models::{
    BoardRequest, ExportRequest, GameChangeRequest, GameRequest, GameStatus, Grid, InvitationRequest, JoinRequest,
    LayoutFormat, Preset, SeedValue, ShellsRequest, StepRequest, StepResult,
};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

async fn step(server: &Configuration, request: StepRequest) -> StepResult {
    life_api::step_life(server, request, None, None, None, None, None, None, None, None, None, None, None, None)
        .await
        .unwrap()
}

async fn run_a_site(server: &Configuration, board_id: i64) {
    let request = GameRequest { board_id: Some(board_id), player: Some("Rust".into()), ..GameRequest::new() };
    let game = games_api::create_game(server, request, Some("rust")).await.unwrap();
    assert_eq!(games_api::resign_game(server, game.id).await.unwrap().status, GameStatus::Lost);
    assert_eq!(games_api::review_game(server, game.id).await.unwrap().guesses, Some(Vec::new()));
    assert_eq!(games_api::read_statistics(server, "Rust").await.unwrap().items[0].played, 1);
    let request = GameChangeRequest { ranked: Some(false), ..GameChangeRequest::new() };
    assert!(!games_api::change_game(server, game.id, request).await.unwrap().ranked);

    let invitation = games_api::create_invitation(server, board_id, Some(InvitationRequest::new())).await.unwrap();
    assert_eq!(invitation.games_left, 1000);
    let guest = games_api::join_board(server, board_id, None, Some(JoinRequest::new())).await.unwrap();
    assert_eq!(games_api::read_game_leaderboard(server, guest.id, None, None).await.unwrap().played, Some(2));
    let best = games_api::read_preset_leaderboard(server, Preset::Expert, None, None, None, None, None).await.unwrap();
    assert!(best.items.is_empty());
    assert_eq!(games_api::delete_games(server, Some(board_id), None, None, None).await.unwrap().deleted, 2);
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let server = &Configuration { base_path: std::env::args().nth(1).unwrap(), ..Configuration::default() };

    let mut request = BoardRequest::new("Client".into(), "ada@example.com".into());
    request.preset = Some(Preset::Expert);
    request.seed = Some(Box::new(SeedValue::Integer(7)));
    let board =
        boards_api::create_board(server, request, None, None, None, None, None, None, None, None, None, None, None)
            .await
            .unwrap();
    assert_eq!((board.mine_positions.len(), board.seed.as_deref()), (99, Some("7")));
    let picture = boards_api::read_board_layout(server, board.id, Some(LayoutFormat::Png), None).await.unwrap();
    assert!(picture.bytes().await.unwrap().starts_with(PNG_SIGNATURE));
    run_a_site(server, board.id).await;

    let block = Grid::ArrayVecString(vec!["##.".into(), "##.".into(), "...".into()]);
    let still = step(server, StepRequest { grid: Some(Box::new(block.clone())), ..StepRequest::new() }).await;
    assert_eq!(*still.grid, block);

    let glider = Some(Box::new(Grid::String("bo$2bo$3o!".into())));
    let far =
        step(server, StepRequest { grid: glider, generations: Some(1_000_000_000_000), ..StepRequest::new() }).await;
    assert_eq!(far.origin, Some(vec![250_000_000_000; 2]));

    let request = ExportRequest { grid: Some(far.grid), format: Some("png".into()), ..ExportRequest::new() };
    let picture = life_api::export_life(
        server, request, None, None, None, None, None, None, None, None, None, None, None, None, None, None, None,
        None, None, None,
    );
    assert!(picture.await.unwrap().bytes().await.unwrap().starts_with(PNG_SIGNATURE));

    let ball = shells_api::find_ball(server, ShellsRequest::new(0, vec![vec![0, 1]])).await.unwrap();
    assert_eq!(ball.position, 1);
}
