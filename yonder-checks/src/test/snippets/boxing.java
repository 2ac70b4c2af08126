abstract class Given {
    Connection connection;
}
