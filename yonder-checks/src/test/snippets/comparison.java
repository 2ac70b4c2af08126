interface Bank extends java.rmi.Remote {}

class LocalBank implements Bank {}

abstract class Given {}
