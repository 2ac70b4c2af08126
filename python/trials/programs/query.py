import yonder

jvm = yonder.start(classpath="lib/*")
with jvm.java.sql.DriverManager.getConnection("jdbc:h2:mem:") as database:
    frame = yonder.to_pandas(database.createStatement().executeQuery("select x, 'n' || x n from system_range(1, 3)"))
